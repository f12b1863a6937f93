import { NgModule } from '@angular/core';
import { MoneyModule } from '@shop/ui/money';
import { Card } from './card';

@NgModule({ declarations: [Card], imports: [MoneyModule], exports: [Card] })
export class CardModule {}
