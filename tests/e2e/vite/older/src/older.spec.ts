// Angular 21 installs Vite 7, which Vitest then runs on.
import { NgZone } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { Card } from './card';

it('keeps the zone across an await', () => {
  const zone = Zone.current.fork({ name: 'own' });
  return zone.run(async () => {
    await Promise.resolve();
    expect(Zone.current).toBe(zone);
  });
});

it('loads a subclass of a component that has been overridden', async () => {
  TestBed.overrideComponent(Card, { set: { template: 'other' } }).createComponent(Card);
  const { WideCard } = await import('./wide-card');
  const fixture = TestBed.createComponent(WideCard);
  fixture.detectChanges();
  expect(fixture.nativeElement.textContent).toBe('wide');
});

it("detects changes without the zone, as under Angular 21's builder", () => {
  expect(TestBed.inject(NgZone)).not.toBeInstanceOf(NgZone);
});
