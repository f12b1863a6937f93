import { Component, inject, signal, viewChild, effect } from '@angular/core';
import { FormControl, ReactiveFormsModule, Validators } from '@angular/forms';
import { MatButtonModule } from '@angular/material/button';
import { MAT_DIALOG_DATA, MatDialog, MatDialogModule } from '@angular/material/dialog';
import { MatInputModule } from '@angular/material/input';
import { MatSelectModule } from '@angular/material/select';
import { MatSort, MatSortModule } from '@angular/material/sort';
import { MatTableDataSource, MatTableModule } from '@angular/material/table';
import { bootstrapApplication } from '@angular/platform-browser';

interface Planet {
  name: string;
  moons: number;
}

@Component({
  imports: [MatButtonModule, MatDialogModule],
  template: `
    <h2 mat-dialog-title>Remove {{ planet.name }}?</h2>
    <mat-dialog-actions>
      <button matButton mat-dialog-close>Keep</button>
      <button matButton [mat-dialog-close]="true">Remove</button>
    </mat-dialog-actions>
  `,
})
export class Confirm {
  readonly planet = inject<Planet>(MAT_DIALOG_DATA);
}

@Component({
  selector: 'app-root',
  imports: [MatButtonModule, MatInputModule, MatSelectModule, MatSortModule, MatTableModule, ReactiveFormsModule],
  template: `
    <mat-form-field>
      <mat-label>Planet</mat-label>
      <input matInput [formControl]="name" />
      <mat-error>A planet needs a name</mat-error>
    </mat-form-field>
    <mat-form-field>
      <mat-label>Moons</mat-label>
      <mat-select [(value)]="moons">
        @for (count of [0, 1, 2, 95]; track count) {
          <mat-option [value]="count">{{ count }}</mat-option>
        }
      </mat-select>
    </mat-form-field>
    <button matButton="filled" [disabled]="name.invalid" (click)="add()">Add</button>

    <table mat-table matSort [dataSource]="planets">
      <ng-container matColumnDef="name">
        <th mat-header-cell mat-sort-header *matHeaderCellDef>Name</th>
        <td mat-cell *matCellDef="let planet">{{ planet.name }}/</td>
      </ng-container>
      <ng-container matColumnDef="moons">
        <th mat-header-cell *matHeaderCellDef>Count</th>
        <td mat-cell *matCellDef="let planet">{{ planet.moons }}</td>
      </ng-container>
      <tr mat-header-row *matHeaderRowDef="['name', 'moons']"></tr>
      <tr mat-row *matRowDef="let planet; columns: ['name', 'moons']" (click)="remove(planet)"></tr>
    </table>
  `,
  styles: ':host { display: block; padding: 17px }',
})
export class App {
  readonly name = new FormControl('', { nonNullable: true, validators: Validators.required });
  readonly moons = signal(0);
  readonly planets = new MatTableDataSource<Planet>([
    { name: 'Mars', moons: 2 },
    { name: 'Earth', moons: 1 },
  ]);
  private readonly sort = viewChild.required(MatSort);
  private readonly dialog = inject(MatDialog);

  constructor() {
    effect(() => (this.planets.sort = this.sort()));
  }

  add(): void {
    this.planets.data = [...this.planets.data, { name: this.name.value, moons: this.moons() }];
  }

  remove(planet: Planet): void {
    this.dialog
      .open(Confirm, { data: planet })
      .afterClosed()
      .subscribe((confirmed) => {
        if (confirmed) this.planets.data = this.planets.data.filter((other) => other !== planet);
      });
  }
}

bootstrapApplication(App).catch(console.error);
