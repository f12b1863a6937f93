// Each version of TypeScript keeps these parts of its library in other files.
/// <reference lib="esnext.array" />
/// <reference lib="esnext.collection" />
/// <reference lib="esnext.float16" />
/// <reference lib="esnext.iterator" />

export const present = [Array.fromAsync, new Set().union, Float16Array, [].values().map];
export const absent = Uint8Array.fromHex;
