import { httpResource } from '@angular/common/http';
import { Component } from '@angular/core';
import { MatCard } from '@angular/material/card';

@Component({
  selector: 'app-about',
  imports: [MatCard],
  template: `
    <mat-card i18n="@@call">Call {{ contact.value()?.phone }}</mat-card>
    <p id="stock">{{ stock.value()?.count }}</p>
  `,
})
export default class About {
  /** An asset, and an answer of server.ts. */
  readonly contact = httpResource<{ phone: string }>(() => 'contact.json');
  readonly stock = httpResource<{ count: number }>(() => '/api/stock');
}
