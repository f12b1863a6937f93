import { ChangeDetectionStrategy, Component } from '@angular/core';
import { RouterLink, RouterOutlet } from '@angular/router';
import { environment } from '../environment';

declare const RELEASE: string;

@Component({
  selector: 'shop-root',
  imports: [RouterLink, RouterOutlet],
  template: `
    <h1 i18n="@@title">Welcome to the shop</h1>
    <nav><a routerLink="/orders">Orders</a></nav>
    <router-outlet />
    <footer>{{ edition }}</footer>
  `,
  styles: `
    $gap: 3px;
    footer {
      margin-top: $gap * 2;
    }
  `,
  changeDetection: ChangeDetectionStrategy.Eager,
})
export class App {
  readonly edition = `${RELEASE} ${environment.name}`;
}
