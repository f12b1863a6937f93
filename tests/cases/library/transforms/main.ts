import { Directive, Input, booleanAttribute, input, numberAttribute } from '@angular/core';
import { toSize, type Size } from './sizes';

export type Tone = 'warm' | 'cold';

@Directive({ selector: '[sized]', inputs: [{ name: 'listed', transform: numberAttribute }] })
export class Sized {
  listed = 0;
  @Input({ transform: toSize, required: true }) size: Size = 'small';
  @Input({ transform: booleanAttribute, alias: 'is-on' }) on = false;
  @Input({ transform: (value: Tone | Size[] | undefined) => `${value}` }) tone = '';
  @Input({ transform: () => 1 }) one = 1;
}

@Directive({ selector: '[mixed]' })
export class Mixed {
  @Input({ transform: toSize }) size: Size = 'small';
  count = input.required({ transform: numberAttribute, alias: 'n' });
}
