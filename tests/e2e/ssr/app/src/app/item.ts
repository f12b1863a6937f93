import { Component, REQUEST, inject } from '@angular/core';
import { ActivatedRoute } from '@angular/router';

@Component({
  selector: 'app-item',
  template: `<h2 i18n="@@item" [attr.data-live]="isLive">Item {{ id }}</h2>`,
})
export class Item {
  readonly id = inject(ActivatedRoute).snapshot.params['id'];
  readonly isLive = inject(REQUEST) !== null;
}
