import { Component, NgModule, forwardRef } from '@angular/core';
import { RouterModule } from '@angular/router';
import { BOXES, Hush } from '@shared';
import { OldModule } from '@shared/widgets';

@Component({
  selector: 'app-main',
  standalone: false,
  template: `<plain-box /><form-box /><old-box /> {{ 'LOUD' | quiet }} <a routerLink="/a"></a>`,
})
export class Main {}

@NgModule({
  declarations: [Main],
  imports: [...BOXES, Hush, OldModule.forChild(), RouterModule.forChild([]), forwardRef(() => Last)],
  exports: [OldModule, Hush],
})
export class MainModule {}

@Component({ selector: 'aliased-user', imports: [BOXES], template: '<p ngNonBindable><plain-box /></p>' })
export class User {}

@NgModule()
export class Last {}
