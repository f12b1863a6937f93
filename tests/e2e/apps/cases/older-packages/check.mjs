import { both, check } from './harness.mjs';

const always = { address: '/api', shop: 'north', terms: 'Be kind.\n', text: 'Be kind.\n', first: 66, widget: 'for browsers', top: '1px' };

await check(async () => {
  await both(always, ['serve']);
  // Angular's development server leaves packages to Vite, which knows none of this.
  await both({ ...always, older: { place: 'browser', word: 'Hallo', address: '/api' } }, ['build']);
});
