import { DatePipe } from '@angular/common';
import { Component, Optional, forwardRef } from '@angular/core';
import { Hint } from './hint';
import { One, Two } from './parts';
import { Token } from './token';

@Component({ selector: 'other-view', imports: [One, forwardRef(() => Two)], template: '@defer { <lazy-one lazyTwo /> }' })
export class Other {
  typed?: One;
}

@Component({
  selector: 'app-main',
  imports: [One, Hint, Other, DatePipe, Token],
  template: `<other-view />
    @defer (on immediate) {
      <lazy-one lazyToken /> {{ 0 | date: 'y' : 'UTC' }}
      @defer (on timer(1s)) { done } @placeholder { <lazy-hint /> }
    }`,
})
export class Main {
  constructor(@Optional() _token: Token) {}
}
