import { Component, DOCUMENT, Directive, Inject, Injectable, Optional, forwardRef } from '@angular/core';
import { Params } from '@angular/router';
import Store from './store';
import type { Hidden } from './types';

@Injectable({ providedIn: forwardRef(() => 'root') as never, useClass: Itself })
export class Itself {}

@Injectable({ providedIn: null })
export class Loose {
  constructor(public name: string) {}
}

@Directive()
export abstract class Generic<T> {
  constructor(public value: T) {}
}

@Component({ selector: 'app-main', template: '{{ store.name }} {{ page.nodeType }} {{ itself ? 1 : 0 }}' })
export class Main {
  constructor(
    public store: Store,
    public itself: Itself,
    @Inject(DOCUMENT) public page: Document,
    @Optional() @Inject('a') _map: Map<string, string> | null,
    @Optional() @Inject('b') _record: Record<string, string>,
    @Optional() @Inject('c') _options: ScrollOptions,
    @Optional() @Inject('d') _parameters: Params,
    @Optional() @Inject('e') _hidden: Hidden,
    @Optional() @Inject('f') _either: Store | undefined,
  ) {}
}
