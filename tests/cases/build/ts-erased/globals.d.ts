declare const enum Season {
  Spring,
  Summer,
}
interface Unit {
  size: number;
}
