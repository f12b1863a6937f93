export type Size = 'small' | 'large';

export function toPixels(size: Size): number {
  return size === 'large' ? 40 : 20;
}
