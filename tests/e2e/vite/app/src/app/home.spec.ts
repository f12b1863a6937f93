import { TestBed } from '@angular/core/testing';
import { expect, test } from 'vitest';
import { Home } from './home';
import { Stock } from './stock';

async function rendered() {
  await TestBed.compileComponents();
  const fixture = TestBed.createComponent(Home);
  fixture.autoDetectChanges();
  await fixture.whenStable();
  return { fixture, element: fixture.nativeElement as HTMLElement };
}

test('renders the compiled template with its styles', async () => {
  TestBed.configureTestingModule({ imports: [Home] });
  const { element } = await rendered();
  element.querySelector<HTMLElement>('#add')!.click();
  expect(element.querySelector('h2')!.textContent).toBe('1 in the basket');
  expect(getComputedStyle(element.querySelector('h2')!).fontSize).toBe('20px');
});

test('overrides a provider', async () => {
  TestBed.configureTestingModule({ imports: [Home] });
  TestBed.overrideProvider(Stock, { useValue: { level: async () => 'sold out' } });
  const { fixture, element } = await rendered();
  element.querySelector<HTMLElement>('#stock')!.click();
  await fixture.whenStable();
  expect(element.querySelector('#stock')!.textContent).toBe('sold out');
});

test('overrides the template, which still sees the imports', async () => {
  TestBed.configureTestingModule({ imports: [Home] });
  TestBed.overrideComponent(Home, { set: { template: '<button matButton highlight>{{ count() }}</button>' } });
  const { element } = await rendered();
  expect(element.textContent!.trim()).toBe('0');
  expect(element.querySelector('button.mat-mdc-button.highlighted')).not.toBeNull();
});
