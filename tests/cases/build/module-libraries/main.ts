import { ScrollingModule } from '@angular/cdk/scrolling';
import { Component, NgModule } from '@angular/core';
import { ReactiveFormsModule, FormControl } from '@angular/forms';
import { MatAutocompleteModule } from '@angular/material/autocomplete';
import { MatButtonModule } from '@angular/material/button';
import { MatInputModule } from '@angular/material/input';
import { MatSelectModule } from '@angular/material/select';

@NgModule({ exports: [MatAutocompleteModule, MatInputModule] })
export class Inputs {}

@Component({
  selector: 'app-main',
  imports: [Inputs, MatButtonModule, ReactiveFormsModule],
  template: `<div dir="rtl"><button matButton>go</button><input [formControl]="name" required></div>`,
})
export class Main {
  name = new FormControl('a');
}

@Component({
  selector: 'select-user',
  imports: [MatSelectModule, ScrollingModule],
  template: `<mat-form-field cdkScrollable><mat-label /><mat-select><mat-option /></mat-select></mat-form-field>`,
})
export class SelectUser {}
