import { CommonModule } from '@angular/common';
import { Component } from '@angular/core';
import { Model } from './model';
import { PARTS } from './parts';

@Component({ imports: [CommonModule, PARTS], templateUrl: 'expressions.html' })
export class Expressions extends Model {
  private own = 1;
}
