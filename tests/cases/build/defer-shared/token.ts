import { Directive } from '@angular/core';

@Directive({ selector: '[lazyToken]' })
export class Token {}
