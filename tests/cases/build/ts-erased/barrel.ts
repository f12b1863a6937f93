import { Id, Mode } from './model';

export { Shape, Secret, Color, Types, Units, default as Fallback } from './model';
export { Id, Mode as State };
export * as model from './model';
