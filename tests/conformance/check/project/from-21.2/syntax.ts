import { CommonModule } from '@angular/common';
import { Component } from '@angular/core';
import { Model } from '../common/model';
import { PARTS } from '../common/parts';

@Component({ imports: [CommonModule, PARTS], templateUrl: 'syntax.html' })
export class Syntax extends Model {}
