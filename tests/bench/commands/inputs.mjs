// Inputs for the sweep, each made of `count` numbered sections of about half a kilobyte.
const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

export const template = (count) => numbered(count, (n) => `<article class="order order-${n}" [class.late]="order.days > ${n}">
  <header><h3 title="Order {{ order.id }}">{{ order.customer?.name ?? 'Unknown' }}</h3></header>
  @if (order.lines.length; as total) {
    <ul>@for (line of order.lines; track line.sku) { <li [attr.data-sku]="line.sku">{{ line.amount * ${n} }} of {{ total }}</li> }</ul>
  } @else { <p class="note">Nothing was ordered.</p> }
  <button type="button" [disabled]="!order.open" (click)="cancel(order, ${n})">Cancel</button>
</article>
`);

export const data = JSON.stringify({
  order: { id: 7, days: 3, open: true, customer: { name: 'A & B' }, lines: [1, 2, 3].map((sku) => ({ sku, amount: sku })) },
});

export const messages = (count) => numbered(count, (n) => `<section>
  <h3 i18n="The heading of parcel ${n}">Parcel ${n} for <b>{{ parcel.receiver }}</b> left on {{ parcel.day }}</h3>
  <img src="parcel.svg" alt="Parcel ${n}" i18n-alt title="Weighs {{ parcel.weight }}" i18n-title>
  <p i18n="@@left${n}">{parcel.stops, plural, =0 {No stop is} =1 {One stop is} other {<i>{{ parcel.stops }}</i> stops are}} left.</p>
  <a href="#" i18n>Read @if (parcel.late) {why it is late} @else {where it is} in part ${n}</a>
</section>
`);

export const sheet = (count) => numbered(count, (n) => `/* Panel ${n} */
:host(.wide) .panel-${n} > h3:not(.plain), .panel-${n} a:hover::after { color: var(--accent); margin: 0 ${n}px }
:host-context(.dark) .panel-${n} ::ng-deep .body { background: url("panel.svg") no-repeat; animation: fade-${n} 1s }
@media (max-width: 600px) { .panel-${n} li + li, .panel-${n} [data-open="true"] { display: none } }
@keyframes fade-${n} { from { opacity: 0 } to { opacity: 1 } }
`);

/** A partial-compiled module with one component. */
export const library = (html, css = '') => `import * as i0 from '@angular/core';
export class Main {
  static ɵcmp = i0.ɵɵngDeclareComponent({ minVersion: '17.0.0', version: '22.0.0', type: Main, selector: 'app-main',
    ngImport: i0, template: ${JSON.stringify(html)}, isInline: true, styles: [${JSON.stringify(css)}] });
}
`;
