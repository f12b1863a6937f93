import { Routes } from '@angular/router';
import { Home } from './home';

export const routes: Routes = [
  { path: '', component: Home },
  { path: 'about', loadComponent: () => import('./about') },
  { path: 'item/:id', loadComponent: () => import('./item').then((module) => module.Item) },
  { path: 'account', component: Home },
  { path: 'old', redirectTo: 'about' },
];
