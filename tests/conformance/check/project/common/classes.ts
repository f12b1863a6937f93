import { CUSTOM_ELEMENTS_SCHEMA, Component, Directive, HostBinding, HostListener, Input, NO_ERRORS_SCHEMA, NgModule, inject, output } from '@angular/core';
import { FormControl, FormsModule, ReactiveFormsModule } from '@angular/forms';

interface Named {
  name: string;
}

@Directive({ selector: '[xLocal]' })
class Local<T extends Named> {
  @Input() xLocal!: T;
}

@Component({ imports: [Local], template: `{{ item.name }} {{ item.nope }} <p [xLocal]="item"></p> <p [xLocal]="1"></p>` })
class Generic<T extends Named> {
  item!: T;
}

export function nested() {
  @Directive({ selector: '[xInner]' })
  class Inner {
    @Input() xInner = 0;
  }
  @Component({ imports: [Inner, Local], template: '<p xInner="a" [xLocal]="nope">{{ nope }}</p>' })
  class Outer {}
  const wrong: string = 1;
  return [Generic, Outer, wrong];
}

@Component({ template: '<p *ngIf="nope">{{ nope }}</p><p *ngFor="let a of nope"></p> {{ 1 | async }} <input [(ngModel)]="nope" />' })
export class NoImports {}

@Component({
  imports: [FormsModule, ReactiveFormsModule],
  template: `<input [(ngModel)]="name" #model="ngModel" [maxlength]="true" /> {{ model.nope }} <input [formControl]="name" /> {{ control.value.length }}`,
})
export class Forms {
  name = '';
  control = new FormControl('');
}

class Table<T> {
  row!: T;
  show?: (row: T) => void;
}

@Component({ template: `{{ table.row.anything }} {{ table.nope }}` })
export class Injects {
  table = inject(Table);
}

@Component({ template: `{{ whole.value.nope }}` })
export class Part<T> {
  whole = inject<Whole<T>>(Whole);
}

export class Leaf<T> {
  value!: T;
  tree = inject(Tree);
}

class Tree<T> {
  leaves: Leaf<T>[] = [];
}

class Whole<T> {
  part!: Part<T>;
  value!: T;
}

@Component({ schemas: [CUSTOM_ELEMENTS_SCHEMA], template: `<x-any [a]="nope" /> <nope [a]="1" /> <ng-container [a]="1" />` })
export class Custom {}

@Component({ standalone: false, template: `<nope [a]="nope" *ngIf="1" /> <nope [a]="1" />` })
export class Declared {}

@NgModule({ declarations: [Declared], schemas: [NO_ERRORS_SCHEMA] })
export class Lenient {}

@Directive({
  selector: 'input[xHost], textarea[xHost]',
  host: {
    '[value]': 'nope',
    '[nope]': 'size',
    '[class.on]': 'size.nope',
    '(keydown)': 'press($event)',
    '(dblclick)': 'press($event)',
    '(window:resize)': 'press()',
    '(done)': 'press($event)',
  },
})
export class Host {
  readonly done = output<number>();
  size = 1;
  @HostBinding('nowhere') first = 1;
  @HostBinding() second = 1;
  // oxlint-disable-next-line no-unused-private-class-members
  @HostBinding('attr.third') private third = 1;

  press(event: KeyboardEvent) {
    return event;
  }

  @HostListener('click', ['$event.nope', '$event'])
  click(first: number, second: KeyboardEvent) {
    return [first, second];
  }

  @HostListener('focus')
  focus(event: Event) {
    return event;
  }

  // It replaces the listener in `host`, which is checked all the same.
  @HostListener('dblclick')
  twice() {
    return 2;
  }
}

const [NAME, EVENT, VALUE] = ['nowhere', 'focus', 'nope'];
const SHARED = { '[absent]': 'nope', '(blur)': 'nope()' };

// Angular checks only plain strings, bindings on properties and listeners on methods.
@Directive({ selector: '[xPassedOver]', host: { ...SHARED, '[title]': VALUE, ['[lang]']: 'nope', '[id]': 'missing' } })
export class PassedOver {
  @HostBinding(NAME) named = 1;
  @HostBinding('placeholder') accessor plain = 1;
  @HostListener('click', ['$event.nope']) onClick = (value: number) => value;

  @HostBinding('disabled')
  get isDisabled() {
    return this.named > 0;
  }

  @HostListener(EVENT, ['$event.nope'])
  onFocus(value: number) {
    return value;
  }

  @HostListener('keyup', [VALUE])
  onKey(value: number) {
    return value;
  }
}

@Directive({ selector: '[xBorrowed]', host: SHARED })
export class Borrowed {}
