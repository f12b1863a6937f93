import terms from './terms.txt';
import text from './terms.txt' with { type: 'text' };
import bytes from './terms.txt' with { type: 'bytes' };

Object.assign(globalThis, { process: { env: { ADDRESS: '/api' } } });
const own = { address: process.env['ADDRESS'], shop: import.meta.env['SHOP'], terms, text, first: bytes[0] };

addEventListener('load', async () => {
  const older = await import('older').catch(() => undefined);
  const page = { widget: Reflect.get(globalThis, 'widget'), top: getComputedStyle(document.body).top };
  Object.assign(globalThis, { result: { ...own, ...page, older: older?.default } });
});
