export enum Word { A = 'a' }
export enum Count { A }
export class Thing {}
export interface Call { (): void }
export const NAME = 'name';
export const SIZES = { small: 1, large: 2 } as const;
export type Size = (typeof SIZES)[keyof typeof SIZES];
export type Maybe<T> = T | null;
export type Side = Maybe<'left' | Word>;
export type Words = Readonly<Word[]>;
export namespace Kinds { export const enum Flag { On = 4 } }
