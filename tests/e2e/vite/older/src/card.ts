import { Component } from '@angular/core';

@Component({ selector: 'app-card', template: 'card' })
export class Card {}
