// An application of any size. Half of its components are standalone and come through one barrel; the others share one
// NgModule and use one another, which is where scopes and the search for import cycles could grow faster than the input.
import fs from 'node:fs';
import path from 'node:path';

const row = (index) => `
  <section class="row" [class.open]="open" (click)="toggle($event)">
    <h2 i18n>Part ${index} of {{ items.length }}</h2>
    <input [(ngModel)]="name" [disabled]="!open" placeholder="Name">
    @for (item of items; track item.id) { <a [href]="item.url" *ngIf="item.id">{{ item.url | uppercase }}</a> } @empty { none }
  </section>`;

const isStandalone = (index) => index % 2 === 0;

function component(index) {
  const child = index - 2;
  const imports = isStandalone(index) ? `imports: [CommonModule, FormsModule${child < 0 ? '' : `, Part${child}`}]` : 'standalone: false';
  return {
    html: [0, 1, 2].map(row).join('') + (child < 0 ? '' : `<app-part${child} [name]="name" />`),
    css: `:host { display: block } .row > a:hover { top: ${index}px }`,
    ts: `import { CommonModule } from '@angular/common';
import { Component, ElementRef, Input } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { Item, Store } from '../store';
${isStandalone(index) && child >= 0 ? `import { Part${child} } from '../parts';` : ''}
@Component({ selector: 'app-part${index}', ${imports}, templateUrl: './part.html', styleUrl: './part.css' })
export class Part${index} {
  @Input() name = '';
  open = false;
  items: Item[] = [];

  constructor(private store: Store, private host: ElementRef<HTMLElement>) {}

  toggle(event: Event): void {
    this.open = event.target === this.host.nativeElement;
    this.items = this.store.items.filter((item) => item.id > ${index}).map((item) => ({ ...item, url: item.url + this.name }));
  }
}
`,
  };
}

/** Writes the application, and returns the path of its tsconfig. */
export function generate(folder, count) {
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  };
  const all = Array.from({ length: count }, (_, index) => index);
  const declared = all.filter((index) => !isStandalone(index));
  for (const index of all) {
    for (const [extension, text] of Object.entries(component(index))) write(`part${index}/part.${extension}`, text);
  }
  write('parts.ts', all.filter(isStandalone).map((index) => `export * from './part${index}/part';\n`).join(''));
  write('store.ts', `import { Injectable } from '@angular/core';
export interface Item { id: number; url: string }
@Injectable({ providedIn: 'root' }) export class Store { items: Item[] = []; }`);
  write('main.ts', `import { CommonModule } from '@angular/common';
import { NgModule } from '@angular/core';
import { FormsModule } from '@angular/forms';
${declared.map((index) => `import { Part${index} } from './part${index}/part';\n`).join('')}export * from './parts';
@NgModule({ imports: [CommonModule, FormsModule], declarations: [${declared.map((index) => `Part${index}`)}] })
export class App {}`);
  const compilerOptions = { module: 'preserve', target: 'es2022', experimentalDecorators: true, skipLibCheck: true, types: [] };
  write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['main.ts'] }));
  return path.join(folder, 'tsconfig.json');
}
