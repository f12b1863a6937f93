/** @jsxRuntime classic */
/** @jsx tag */
import { tag } from 'tags';

export const legend = <i />;
