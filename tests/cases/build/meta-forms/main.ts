import { NgIf } from '@angular/common';
import * as ng from '@angular/core';
import { Component, ContentChild, Directive, HostBinding, Input, ViewChild, booleanAttribute, forwardRef } from '@angular/core';
import * as shared from './shared';
import { ALIAS, hostOf, trim } from './shared';

const selector = '[forms]';
const serial = Math.max(1, 2).toString();
function first(value: string[]): string {
  return value[0];
}

@Directive({
  selector,
  exportAs: 'one, two',
  inputs: ['plain', 'inner: outer', { name: 'listed', alias: 'list', transform: first }],
  outputs: ['done: finished'],
  queries: { child: new ContentChild('child', { static: true }) },
  host: { ...hostOf(), id: serial, 'data-sum': `${(1 + 2) * 3}${7 % 4 > 2 ? '!' : '?'}`, class: 'a b', style: 'top: 0' },
  hostDirectives: [{ directive: shared.Tone, inputs: ['tone: hue'] }, forwardRef(() => Later)],
})
export class Forms {
  plain = '';
  inner = '';
  listed = '';
  child: unknown;
  on = true;
  done = new ng.EventEmitter<void>();
  @Input(ALIAS) needed = '';
  @Input({ transform: trim }) trimmed = '';
  @Input({ transform: shared.trim }) spaced = '';
  @Input({ transform: booleanAttribute }) flag = false;
  @Input({ transform: (value: string | number): number => Number(value) }) count = 0;
  @Input() 'dashed-name' = '';
  @HostBinding('title') 'the title' = 'title';
  @HostBinding() get lang() {
    return this.trimmed + this.count + this.flag + this.listed;
  }
}

@Directive({ host: { class: '', style: '', title: '' } })
export class Later {}

@Directive({ selector: '[own]' })
export class OwnIf extends NgIf {}

export namespace Inner {
  @Component({ selector: 'inner-view', template: '<i>inner</i>', styles: ['', ' '] })
  export class View {}
}

@Component({
  selector: 'app-main',
  imports: [Forms, [[OwnIf]], shared.Tone],
  template: `<link rel="stylesheet" href="linked.css"><style>p { left: 0 }</style>
    <p forms #f="two" renamed="x" trimmed=" a " count="4" flag [list]="['l']" hue="red"></p>
    <ng-template own [ngIf]="f.on"><b toned>shown</b></ng-template>`,
  styles: 'p { top: 0 }',
})
export class Main {
  @ViewChild(forwardRef(() => Forms), { read: ng.ElementRef<HTMLElement> }) element?: unknown;
  @ViewChild('a, b') either?: unknown;
  tone = ng.viewChild(shared.Tone, { read: ng.ElementRef });
}
