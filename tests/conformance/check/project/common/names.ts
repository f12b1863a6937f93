// Classes named like globals, and the less usual ways to declare one. The file ends in a comment, with no line break.
import { Component, Directive, Input, Pipe } from '@angular/core';

const location = 1;
type Error = string;

@Directive({ selector: '[xOption]' })
export class Option<Text extends Error = 'a'> {
  @Input() xOption!: Text;
  @Input() own = location;
}

@Pipe({ name: 'range' })
class Range {
  transform(value: number): number {
    return value;
  }
}

@Directive({ selector: '[xHidden]' })
export abstract class Hidden {
  @Input({ transform: (value?: string) => value?.length }) xHidden?: number;
  @Input({ transform: () => 1 }) any = 1;
  @Input() set both(value: string | number) {
    this.any = Number(value);
  }
  get both(): number {
    return this.any;
  }
}

@Directive({ selector: '[xShown]' })
export class Shown extends Hidden {}

@Component({
  imports: [Option, Range, Shown],
  template: `
    <p [xOption]="1" [own]="body | range" (click)="$event.nope">{{ body.nope }}</p>
    <p xShown [xHidden]="1" [any]="body" [both]="body"></p> <p xShown [both]="true"></p>
  `,
})
export default class Notification<T> {
  body = '';
  item?: T;
}
// The end.