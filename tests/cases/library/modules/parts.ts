import { Directive, Pipe } from '@angular/core';

@Directive({ selector: '[shown]', standalone: false })
export class Shown {}

@Pipe({ name: 'inner', standalone: false, pure: false })
class Inner<T> {
  transform(value: T): T {
    return value;
  }
}

export { Inner as Renamed };
