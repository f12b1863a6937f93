import { CommonModule } from '@angular/common';
import { Component, NgModule } from '@angular/core';
import { Renamed, Shown } from './parts';

// This word begins like `i1`, the name of a generated import.
export const i18n = true;

@NgModule({ id: 'parts', declarations: [Shown, Renamed], imports: [CommonModule], exports: [Shown, Renamed] })
export class PartsModule {}

@Component({ standalone: false, template: '<p shown>{{ 1 | inner }}</p>' })
export class Page {}

@NgModule({ declarations: [Page], imports: [PartsModule], bootstrap: [Page], providers: [] })
export default class PageModule {}
