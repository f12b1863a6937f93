import { Component, signal, viewChild } from '@angular/core';
import { Card } from './card';
import { MoneyPipe } from './extras';
import { Product } from './product';

@Component({
  selector: 'app-cart',
  imports: [Card, MoneyPipe],
  templateUrl: './cart.html',
})
export class Cart {
  products = signal<Product[]>([]);
  favourite?: Product;
  amount = 0;
  protected search = viewChild('query');

  /** Puts a product into the cart. */
  add(product: Product, times = 1): void {
    this.amount += product.price * times;
  }
}
