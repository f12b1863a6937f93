import { Component } from '@angular/core';
import { RouterLink, RouterOutlet } from '@angular/router';

@Component({
  selector: 'app-root',
  imports: [RouterLink, RouterOutlet],
  templateUrl: './app.html',
  styles: 'h1 { color: rebeccapurple; em { font-weight: 400; } }',
})
export class App {}
