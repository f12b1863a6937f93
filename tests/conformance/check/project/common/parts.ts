import { Component, Directive, EventEmitter, Input, Output, Pipe, booleanAttribute, input, model, output } from '@angular/core';
import type { User } from './model';

export type Size = 'small' | 'large';
interface Keyed {
  id: number;
}

@Directive()
export class Base {
  @Input({ transform: (size: Size) => size.length }) size = 0;
  @Output() closed = new EventEmitter<User>();
}

@Component({ selector: 'x-card', exportAs: 'card', inputs: ['loose'], template: '<ng-content select="h1" /><ng-content />' })
export class Card extends Base {
  @Input({ required: true }) user!: User;
  @Input('label') caption = '';
  @Input({ transform: booleanAttribute }) flat = false;
  @Input() protected hidden = 0;
  @Input() readonly frozen = 0;
  @Input() 'data-id' = 0;
  @Input() options: { width: number; modes?: Size[] } = { width: 0 };
  @Input() width = 0;
  static ngAcceptInputType_width: string | number;
  readonly level = input(0);
  readonly scale = input(0, { transform: (text: string) => text.length });
  readonly open = model(false);
  readonly picked = output<number>();
  // oxlint-disable-next-line no-unused-private-class-members
  private secret = 1;
}

@Component({ selector: 'x-list', exportAs: 'list', template: '' })
export class List<T extends Keyed, K = string> {
  readonly items = input.required<T[]>();
  @Input() selected?: T;
  @Input() key?: (item: T) => K;
  @Output() selectedChange = new EventEmitter<T>();
}

@Directive({ selector: '[xText]' })
export class TextGuard {
  @Input() xText: unknown;
  static ngTemplateGuard_xText(_: TextGuard, value: unknown): value is string {
    return typeof value === 'string';
  }
}

@Directive({ selector: '[xWith]' })
export class With<T> {
  @Input() xWith!: T;
  static ngTemplateContextGuard<T>(_: With<T>, context: unknown): context is { $implicit: T; depth: number } {
    return context !== null;
  }
}

@Directive({ exportAs: 'tip' })
export class Tip {
  @Input({ required: true }) text = '';
  @Input() delay = 0;
  @Output() shown = new EventEmitter<Date>();
}

@Directive({ selector: '[xHelp]', hostDirectives: [{ directive: Tip, inputs: ['text: xHelp'], outputs: ['shown: helped'] }] })
export class Help {}

@Directive({ selector: '[xHalf]' })
export class Half {
  @Input() xHalf = 0;
}

@Pipe({ name: 'twice' })
export class Twice {
  transform<T>(value: T, times = 2): T[] {
    return Array<T>(times).fill(value);
  }
}

@Pipe({ name: 'boxed' })
export class Boxed<T> {
  transform(value: T): T[] {
    return [value];
  }
}

export const PARTS = [Card, List, TextGuard, With, Help, Half, Twice, Boxed];
