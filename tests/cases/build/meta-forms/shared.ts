import { Directive, input } from '@angular/core';

export function trim(value: string): string {
  return value.trim();
}
export const ALIAS = { alias: 'renamed', required: true };
export const listeners = (event: string, ...more: string[]) => ({ [`(${event})`]: more.join('') });
export function hostOf(role = 'note') {
  return { role, '[class.on]': 'on' };
}
export class Names {
  static readonly selector = '[toned]';
}

@Directive({ selector: Names.selector, host: { '[attr.data-tone]': 'tone()' } })
export class Tone {
  tone = input('plain');
}
