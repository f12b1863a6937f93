// Inferred types that TypeScript 7 would spell in another way than ngc's TypeScript.

type State<T> = [token: T, provide: (value: T) => void, size?: number];
declare function createState<T>(value: T): State<T>;
declare function settings(): { min: 1; label?: string; range: { max: number } };

export const [token, provide, size] = createState('a');
export const [first, , ...others] = [1, 'a', true];
export const { min: least, range: { max } } = settings();
export const { label, ...rest } = settings();
export const { step = 2 }: { step?: number } = {};

export namespace Outer.Inner {
  export const [nested] = createState(1);
}

const flag = (on: boolean) => (on ? 'on' : undefined);
export const twice = function <T>(value: T): T[] {
  return [value, value];
};
export const countDown = (from: number): number => (from > 0 ? countDown(from - 1) : 0);

export class Tab {
  format = flag;
  repeat = { twice, countDown };
}
