import { CommonModule } from '@angular/common';
import { Component } from '@angular/core';
import { Model } from './model';
import { PARTS } from './parts';

@Component({ imports: [CommonModule, PARTS], templateUrl: 'structural.html' })
export class Structural extends Model {}
