import { Injectable } from '@angular/core';

@Injectable({ providedIn: 'root' })
export class Stock {
  async level(): Promise<string> {
    return 'plenty';
  }
}
