import terms from './terms.txt';
import text from './terms.txt' with { type: 'text' };
import bytes from './terms.txt' with { type: 'bytes' };

Object.assign(globalThis, { process: { env: { ADDRESS: '/api' } } });
const own = { address: process.env['ADDRESS'], shop: import.meta.env['SHOP'], terms, text, first: bytes[0] };

import('older')
  .catch(() => undefined)
  .then((older) => Object.assign(globalThis, { result: { ...own, older: older?.default } }));
