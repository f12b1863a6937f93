import { Component, Directive, Input, NgModule, Pipe } from '@angular/core';

@Pipe({ name: 'money' })
export class MoneyPipe {
  transform(amount: number, currency = '€'): string {
    return `${amount} ${currency}`;
  }
}

@Directive({ selector: '[appTip]' })
export class Tip {
  @Input() appTip = '';
}

@Component({ selector: 'app-list', template: '@for (row of rows; track row) { {{ show(row) }} }' })
export default class List<Row extends { id: number }> {
  @Input() rows: Row[] = [];
  show = (row: Row) => row.id;
}

@Component({ selector: 'app-old', standalone: false, template: '<p>{{ since }}</p>' })
export class Old {
  since = 2016;
}

@NgModule({ declarations: [Old], exports: [Old] })
export class OldModule {}

@Component({ selector: 'app-hidden', template: '' })
class Hidden {}
export const hidden: unknown = Hidden;
