import { Component } from '@angular/core';

@Component({ selector: 'app-main', standalone: false, template: `<leaf-view *ngIf="true" /> {{ 'a' | titled | uppercase }}` })
export class Main {}
