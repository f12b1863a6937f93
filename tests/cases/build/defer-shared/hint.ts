import { Component } from '@angular/core';

@Component({ selector: 'lazy-hint', template: 'hint' })
export class Hint {}
