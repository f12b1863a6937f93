declare module '*.txt';
declare module 'older';
declare const process: { env: Record<string, string> };
interface ImportMeta {
  env: Record<string, string>;
}
