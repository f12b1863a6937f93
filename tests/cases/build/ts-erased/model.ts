export interface Shape {
  sides: number;
}
export type Id = string;
export const enum Color {
  Red = 5,
  Green,
}
export enum Mode {
  On = 'on',
  Off = 'off',
}
export namespace Types {
  export interface Point {
    x: number;
  }
}
export namespace Units {
  export type Name = string;
}
class Secret {}
export type { Secret };
export namespace Units {
  export const metre = 1;
  export class Ruler {
    length = 30;
  }
}
export default interface Fallback {
  id: Id;
}
