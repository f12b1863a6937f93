import { Component, EventEmitter, Input, Output, input, model } from '@angular/core';
import { Product } from './product';

/** Shows one product. */
@Component({
  selector: 'app-card',
  exportAs: 'appCard',
  template: `<h2 (click)="chosen.emit(product())">é😀 {{ product().title }} {{ caption }}</h2>`,
  host: { '[class.wide]': 'size === "large"' },
})
export class Card {
  /** The product to show. */
  product = input.required<Product>();
  count = model(0);
  @Input() size: 'small' | 'large' = 'small';
  @Input() caption = '';
  @Input('tone') colour = '';
  @Output() chosen = new EventEmitter<Product>();
}
