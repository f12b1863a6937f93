import { Component } from '@angular/core';
import { Card } from './card';
import { Cart } from './cart';
import { Product } from './product';

@Component({ imports: [Card], template: '<app-card [product]="product" caption="Test" />' })
export class Host {
  product: Product = { title: 'Tea', price: new Cart().amount };
}
