import { DatePipe } from '@angular/common';
import { ChangeDetectionStrategy, Component, inject, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { MatButtonModule } from '@angular/material/button';
import { MatInputModule } from '@angular/material/input';
import { Reviews } from './reviews';
import { Stock } from './stock';
import { Highlight } from './widgets';

@Component({
  selector: 'shop-home',
  imports: [DatePipe, FormsModule, Highlight, MatButtonModule, MatInputModule, Reviews],
  templateUrl: './home.html',
  styleUrl: './home.scss',
  changeDetection: ChangeDetectionStrategy.Eager,
})
export class Home {
  readonly #stock = inject(Stock);
  readonly count = signal(0);
  name = '';
  stock = 'unknown';

  /** Only Zone.js tells Angular of this write, and only if `await` has been lowered. */
  async checkStock(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    await Promise.resolve();
    this.stock = await this.#stock.level();
  }
}
