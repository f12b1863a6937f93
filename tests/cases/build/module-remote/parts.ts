import { Component, Pipe } from '@angular/core';
import { title } from './main';

@Pipe({ name: 'titled', standalone: false })
export class Titled {
  transform(text: string) {
    return title() + text;
  }
}

@Component({ selector: 'leaf-view', standalone: false, template: 'leaf' })
export class Leaf {}
