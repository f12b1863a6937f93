import {
  Attribute, Component, ContentChild, Directive, Host, Inject, Injectable, Optional, Self, SkipSelf,
  ViewChild, forwardRef, viewChild,
} from '@angular/core';

const ROLE = 'role';

@Injectable({ providedIn: 'root', useClass: forwardRef(() => Later) })
export abstract class ByClass {}

@Injectable({ providedIn: 'root', useExisting: forwardRef(() => Later) })
export abstract class ByAlias<T, U = T> {}

@Injectable({ providedIn: 'root', useFactory: (it: unknown) => it, deps: [[new Optional(), ByClass]] })
export class ByFactory {}

@Injectable({ providedIn: null })
export class Nowhere {}

@Component({
  selector: `x-early,
    [xEarly]`,
  exportAs: 'early, first',
  imports: [forwardRef(() => Later)],
  hostDirectives: [{ directive: forwardRef(() => Later), inputs: ['size: laterSize'] }],
  host: { class: 'a b', style: 'color: red', role: 'list', 'data-x': ROLE, '(click)': 'go($event)' },
  template: '<ng-content select="b, i" /><p later><ng-content /></p><ng-content select="b, i" />',
})
export class Early<T> {
  @ViewChild(forwardRef(() => Later), { static: true }) first?: unknown;
  @ContentChild(forwardRef(() => Later)) second?: unknown;
  third = viewChild(forwardRef(() => Later));

  constructor(
    @Attribute('title') title: string,
    @Attribute(ROLE) role: string,
    @Optional() @Host() @SkipSelf() a: ByClass,
    @Self() @Inject(forwardRef(() => Later)) b: unknown,
    c: ByFactory,
  ) {}

  go(_: Event): void {}
}

@Directive({ selector: '[later]', inputs: ['size'] })
export class Later {
  size = 1;
}

/** @internal */
@Directive({ selector: '[hidden-away]' })
export class Stripped {}

export namespace Outer.Inner {
  @Injectable()
  export class Nested {}
}
