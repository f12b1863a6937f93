import { JsonPipe } from '@angular/common';
import { Component, HostListener, Input, Optional } from '@angular/core';
import { Clock, Mark, Options, Twice, calls } from './marks';

@Mark('class')
@Component({ selector: 'app-main', imports: [JsonPipe], template: '{{ calls | json }} {{ two() }} {{ clicks }}' })
export class Main {
  @Mark('field') @Input() label: string = '';
  @Mark('typed') options?: Options;
  @Mark('static') static self = () => Main;
  calls = calls;
  clicks = 0;

  constructor(@Mark('parameter') @Optional() _clock: Clock) {}

  @Twice two(): number {
    return 1;
  }

  @Mark('method') @HostListener('click') onClick(_options?: Options, _clock?: Clock): void {
    this.clicks++;
  }
}
