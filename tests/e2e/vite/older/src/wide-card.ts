import { Component } from '@angular/core';
import { Card } from './card';

@Component({ selector: 'app-wide-card', template: 'wide' })
export class WideCard extends Card {}
