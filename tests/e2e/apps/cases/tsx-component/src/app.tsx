import { Component } from '@angular/core';
import * as parts from './parts';

@Component({ selector: 'app-root', template: '{{ chart }}' })
export class App {
  chart = <parts.Chart<number> size={3 as number}>a &amp; b</parts.Chart>;
}
