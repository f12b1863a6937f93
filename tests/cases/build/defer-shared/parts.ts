import { Component, Directive } from '@angular/core';

@Component({ selector: 'lazy-one', template: 'one' })
export class One {}

@Directive({ selector: '[lazyTwo]', host: { title: 'two' } })
export class Two {}
