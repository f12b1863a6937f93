import { both, check } from './harness.mjs';

await check(() => both({ text: '6 kg', steps: ['used', 'disposed'], weight: 9 }));
