import { both, check } from './harness.mjs';

await check(() => both({ chart: '<chart 3>a & b</chart>', legend: 'classic i' }));
