import { JsonPipe } from '@angular/common';
import { Component, Inject, inject } from '@angular/core';
import { Level, Place } from './ambient';
import { Color, Fallback, Id, Shape, State, Types, Units, model } from './barrel';
import * as barrel from './barrel';
import sizes from './sizes.json';

@Component({
  selector: 'app-main',
  imports: [JsonPipe],
  template: '{{ values | json }}',
  host: { 'data-level': Place.Top },
  providers: [
    Units.Ruler,
    { provide: 'level', useValue: [Level.High, Color.Green] as number[] },
    { provide: 'shape', useFactory: (): Shape => ({ sides: Level.Low }) },
  ],
})
export class Main {
  values: unknown[];

  constructor(ruler: Units.Ruler, @Inject('shape') shape: Shape, @Inject('shape') _unit: Unit) {
    const point: Types.Point = { x: Level.Below };
    const fallback: Fallback = { id: 'a' as Id };
    const constants = [Color.Red, model.Color.Green, Level['High'], Level.Low.toFixed(1), Season.Summer, 1 - Level.Below];
    this.values = [ruler, shape, point, fallback, constants, State.On, inject('level' as never), sizes, Object.keys(barrel)];
  }
}
