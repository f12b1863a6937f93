import { CommonModule } from '@angular/common';
import { Component } from '@angular/core';
import { Model } from '../common/model';
import { PARTS } from '../common/parts';

@Component({ imports: [CommonModule, PARTS], templateUrl: 'latest.html' })
export class Latest extends Model {}
