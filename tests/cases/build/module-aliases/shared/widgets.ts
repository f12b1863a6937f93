import { Component, NgModule } from '@angular/core';
import { FormsModule } from '@angular/forms';

@Component({ selector: 'plain-box', template: 'plain' })
export class Plain {}

@Component({ selector: 'form-box', imports: [FormsModule], template: '<input ngModel>' })
export class WithProviders {}

@Component({ selector: 'old-box', standalone: false, template: 'old' })
export class Old {}

@NgModule({ declarations: [Old], exports: [Old], providers: [] })
export class OldModule {
  static forChild() {
    return { ngModule: OldModule, providers: [] };
  }
}

export const BOXES = [Plain, WithProviders];
