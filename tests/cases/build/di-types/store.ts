import { Injectable } from '@angular/core';

@Injectable({ providedIn: 'root' })
export default class Store {
  name = 'store';
}

@Injectable({ providedIn: 'root' })
export class Hidden {}
