import { DatePipe, DecimalPipe } from '@angular/common';
import { Component, signal } from '@angular/core';
import { MatButton } from '@angular/material/button';

@Component({
  selector: 'app-home',
  imports: [DatePipe, DecimalPipe, MatButton],
  template: `
    <button matButton="filled" (click)="count.set(count() + 1)" i18n="@@add">Add</button>
    <p id="basket" i18n="@@basket">{count(), plural, =0 {Nothing} one {One item} other {{{ count() }} items}}</p>
    <p i18n>Open since <b>{{ '2020-03-04T12:00' | date: 'longDate' }}</b>, {{ 1234.5 | number }} km away</p>
    <p>{{ greeting }}</p>
  `,
})
export class Home {
  readonly count = signal(0);
  readonly visitor = { name: 'Ada' };
  readonly greeting = $localize`:@@hello:Hello ${this.visitor.name}:name:!`;
}
