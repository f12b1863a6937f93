export declare const enum Level {
  Low = 1,
  High = Low << 3,
  Below = -2,
}
export declare const enum Place {
  Top = 'top',
}
