import { Directive, Input } from '@angular/core';

// Before Angular 22, ngc leaves this name unquoted in the .d.ts, which then does not parse.
@Directive({ selector: '[quoted]' })
export class Quoted {
  @Input({ transform: (value: string) => value }) 'odd-name' = '';
}
