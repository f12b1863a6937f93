import { provideZoneChangeDetection } from '@angular/core';
import { provideClientHydration, withEventReplay, withI18nSupport } from '@angular/platform-browser';
import { provideRouter } from '@angular/router';
import { Home } from './home';

export const providers = [
  provideZoneChangeDetection(),
  provideClientHydration(withEventReplay(), withI18nSupport()),
  provideRouter([
    { path: '', component: Home },
    { path: 'orders', loadComponent: () => import('./orders') },
  ]),
];
