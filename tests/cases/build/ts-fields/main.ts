import { JsonPipe } from '@angular/common';
import { Component, Directive, ElementRef, Input, computed, signal } from '@angular/core';

const log: string[] = [];
const note = <T>(name: string, value: T): T => (log.push(name), value);

@Directive()
abstract class Base {
  static made = note('static', 0);
  set title(value: string) {
    log.push(`setter ${value}`);
  }
  unset?: number;
  @Input() shared = note('base field', 1);
  constructor(protected host: ElementRef) {
    log.push('base constructor');
  }
}

@Component({
  selector: 'app-main',
  imports: [JsonPipe],
  template: `{{ keys | json }} {{ log | json }} {{ twice() }} <button (click)="count.set(count() + 1)"></button>`,
})
export class Main extends Base {
  declare shared: number;
  #hidden = note('private field', 2);
  log = log;
  count = signal(this.#hidden);
  twice = computed(() => this.count() * 2, { equal: (left, right) => left === right });
  keys: string[];

  constructor(readonly element: ElementRef) {
    super(element);
    this.title = 'set';
    this.keys = Object.keys(this);
  }
}
