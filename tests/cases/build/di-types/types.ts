export type { Hidden } from './store';
