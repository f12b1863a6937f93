import { Component, input, model, signal } from '@angular/core';
import { FormField, form } from '@angular/forms/signals';

@Component({ selector: 'x-stars', template: '' })
export class Stars {
  readonly value = model.required<number>();
  readonly disabled = input('');
  readonly max = input<number | undefined>();
}

@Component({
  imports: [FormField, Stars],
  template: `
    <input [formField]="form.name" /> <input [formField]="form.on" /> <input [formField]="form.nope" /> <input [formField]="kind" />
    <input type="checkbox" [formField]="form.name" /> <input type="number" [formField]="form.age" min="1" [disabled]="true" />
    <input type="date" [formField]="form.on" min="2020-01-01" /> <input [type]="kind" [formField]="form" [attr.maxlength]="1" />
    <input type="radio" [formField]="form.name" [value]="1" /> <select [formField]="form.age"></select>
    <x-stars [formField]="form.age" /> <x-stars [formField]="form.name" [max]="5" />
  `,
})
export class SignalForms {
  kind = 'text';
  form = form(signal({ name: '', age: 0, on: false }));
}
