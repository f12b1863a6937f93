export * from './cycle';
export * from './widgets';
export { Quiet as Hush } from './quiet';
