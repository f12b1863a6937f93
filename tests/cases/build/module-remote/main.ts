import { CommonModule } from '@angular/common';
import { NgModule, forwardRef } from '@angular/core';
import { Leaf, Titled } from './parts';
import { Main } from './view';

export { Main };
export function title() {
  return 'title ';
}

@NgModule({ declarations: [Main, forwardRef(() => Leaf), Titled], imports: [CommonModule] })
export class RemoteModule {}
