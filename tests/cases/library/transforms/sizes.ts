import type { TemplateRef } from '@angular/core';

export type Size = 'small' | 'large';
export interface Box<T> {
  value: T;
}

export function toSize(value: Size | Box<Size> | TemplateRef<Date> | null): Size {
  return typeof value === 'string' ? value : 'small';
}
