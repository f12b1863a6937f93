import { Component, Directive } from '@angular/core';

@Directive({ selector: '[highlight]', host: { class: 'highlighted' } })
export class Highlight {}

@Component({ selector: 'shop-unused', template: 'Nobody shows this', providers: [{ provide: 'a', useValue: 1 }] })
export class Unused {}
