import { NgModule, Pipe } from '@angular/core';
import type { Currency } from './currency';

@Pipe({ name: 'money', standalone: false })
export class Money {
  transform(amount: number, { sign }: Currency): string {
    return `${amount} ${sign}`;
  }
}

@NgModule({ declarations: [Money], exports: [Money] })
export class MoneyModule {}
