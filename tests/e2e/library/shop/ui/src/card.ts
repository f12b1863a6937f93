import { Component, Input, booleanAttribute, input } from '@angular/core';
import { usualCurrency } from '@shop/ui/money';

@Component({
  selector: 'ui-card',
  standalone: false,
  templateUrl: './card.html',
  styleUrl: './card.scss',
  host: { '[class.wide]': 'wide' },
})
export class Card {
  readonly price = input.required<number>();
  // Its type is inferred, and belongs to another entry point.
  readonly currency = usualCurrency();
  @Input({ transform: booleanAttribute }) wide = false;
}
