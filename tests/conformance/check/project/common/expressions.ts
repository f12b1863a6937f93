import { CommonModule } from '@angular/common';
import { Component } from '@angular/core';
import { Model } from './model';
import { PARTS } from './parts';

@Component({ imports: [CommonModule, PARTS], templateUrl: 'expressions.html' })
export class Expressions extends Model {
  // oxlint-disable-next-line no-unused-private-class-members
  private own = 1;
}
