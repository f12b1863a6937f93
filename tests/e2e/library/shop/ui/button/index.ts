import { Component, Input, signal } from '@angular/core';
import { toPixels } from './size';

export type { Size } from './size';

/** A standard decorator, which a bundle cannot keep as it is. */
function startsAt(value: number) {
  return (_field: undefined, _context: ClassFieldDecoratorContext) => () => signal(value);
}

@Component({
  selector: 'button[uiButton]',
  template: '<ng-content /> @if (clicks(); as count) {({{ count }})}',
  host: { '(click)': 'clicks.set(clicks() + 1)', '[style.height.px]': 'size' },
})
export class Button {
  @Input({ transform: toPixels }) size = 20;
  @startsAt(0) protected readonly clicks = signal(-1);
}
