import { JsonPipe } from '@angular/common';
import { Component } from '@angular/core';

const limit = 'outer';

export namespace Counter {
  export let count = 1,
    next = count + 1,
    unset: number | undefined;
  export let { low, high } = { low: 0, high: 9 };
  export const limit = 3;
  export class Counter {}
  export function step(): void {
    count++;
    [low, high] = [high, low];
    ({ next, unset = 7 } = { next: count + 1, unset });
  }
  export namespace Inner.Most {
    export const depth = 2;
  }
}

export namespace Counter {
  export const read = (count?: string) => ({ count, next, limit, low, made: new Counter() });
  export namespace Inner.Most {
    export const sum = (): number => depth + count;
  }
}

@Component({
  selector: 'app-main',
  imports: [JsonPipe],
  template: `{{ state() | json }} <button (click)="step()"></button>`,
})
export class Main {
  state(): unknown[] {
    return [limit, Counter.count, Counter.unset, Counter.read('own'), Counter.Inner.Most.sum()];
  }
  step(): void {
    Counter.count += 10;
    Counter.step();
  }
}
