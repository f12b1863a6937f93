// What a build does to the page, and whether a browser agrees.
import assert from 'node:assert/strict';
import https from 'node:https';
import { Agent } from 'node:http';
import { connect } from 'node:net';
import { after, test } from 'node:test';
import sirv from 'sirv';
import * as shop from './support.mjs';
import { workspace } from './workspace.mjs';

const browser = await shop.launchBrowser();
after(() => browser.close());

const FILES = {
  'src/index.html': `<!doctype html><html><head><meta charset="utf-8"><base href="/"><link rel="icon" href="data:,">
    <script>window.order = ['inline'];\r\n</script></head><body><h1>Shop</h1></body></html>`,
  'src/a.css': 'h1 { top: 1px } .started { top: 2px }',
  'src/global.js': 'order.push("global")',
  'src/polyfill.js': 'order.push("polyfill")',
  'src/main.ts': 'order.push("main"); import("./lazy");',
  'src/lazy.ts': 'order.push("lazy"); document.body.className = "started"; export {};',
};
const BUILD = { styles: ['src/a.css'], scripts: ['src/global.js'], polyfills: ['src/polyfill.js'] };

async function visit(t, small) {
  const server = await shop.listen(sirv(small.path('out/browser'), { dev: true }));
  t.after(server.close);
  const opened = await shop.openPage(browser, server.url);
  t.after(() => opened.page.close());
  await shop.waitForStyle(opened.page, 'body', 'top', '2px');
  assert.equal(await opened.page.evaluate('order.join()'), 'inline,polyfill,global,main,lazy');
  assert.deepEqual(opened.errors, []);
  return { ...opened, server };
}

test('the rules that the page needs at first are in it, and the others follow', async (t) => {
  const small = workspace(t, { files: FILES, build: BUILD });
  await small.build();
  assert.match(small.read('index.html'), /<style>h1\{top:1px\}<\/style><link [^>]*media="print"/);
  await visit(t, small);
});

test('with integrity and autoCsp the page runs, and neither a changed chunk nor a stray script does', async (t) => {
  const build = {
    ...BUILD,
    subresourceIntegrity: true,
    security: { autoCsp: true },
    namedChunks: true,
  };
  const small = workspace(t, { files: FILES, build });
  await small.build();
  const { page, errors } = await visit(t, small);

  const [lazy] = /lazy-[\w-]+\.js/.exec(small.read('main.js'));
  small.write(`out/browser/${lazy}`, `${small.read(lazy)};`);
  small.write(
    'out/browser/index.html',
    `${small.read('index.html')}<script>order.push('stray')</script>`,
  );
  await page.reload();
  await shop.until(
    () => /integrity/.test(errors.join()) && /Content Security Policy/.test(errors.join()),
  );
  assert.equal(await page.evaluate('order.join()'), 'inline,polyfill,global,main');
});

test('with a service worker the page opens after its server has gone', async (t) => {
  const assetGroups = [
    { name: 'app', resources: { files: ['/index.html', '/*.js', '/*.css', '/*.txt'] } },
  ];
  const files = { ...FILES, 'ngsw-config.json': JSON.stringify({ assetGroups }), 'src/a.txt': 'a' };
  const build = { ...BUILD, serviceWorker: 'ngsw-config.json', assets: ['src/a.txt'] };
  const small = workspace(t, { files, build });
  await small.build();
  const { hashTable } = JSON.parse(small.read('ngsw.json'));
  assert.equal(hashTable['/a.txt'], '86f7e437faa5a7fce15d1ddcb9eaeaea377667b8');

  const { page, server } = await visit(t, small);
  await page.evaluate(() => navigator.serviceWorker.register('ngsw-worker.js').then(() => {}));
  const isCached = async (urls) =>
    (await Promise.all(urls.map((url) => caches.match(url)))).every(Boolean);
  await shop.until(() => page.evaluate(isCached, Object.keys(hashTable)));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  server.close();
  await page.reload();
  await shop.waitForStyle(page, 'body', 'top', '2px');
});

test("a font provider's sheets are inlined, or the build fails", async (t) => {
  const provider = await shop.listen(({ url, headers }, response) => {
    response.statusCode = url.includes('Lost') ? 400 : 200;
    response.end(`/* latin */\n@font-face { font-family: "${headers.host} ${url} </style>" }`);
  });
  t.after(provider.close);
  // Every HTTPS request of this process goes to that server, and none to the network.
  const createConnection = () => connect(new URL(provider.url).port, '127.0.0.1');
  https.globalAgent = Object.assign(new Agent(), {
    protocol: 'https:',
    defaultPort: 443,
    createConnection,
  });
  delete process.env.HTTPS_PROXY;
  delete process.env.https_proxy;

  const page = (
    family,
  ) => `<html><head><link href="https://fonts.googleapis.com/css?family=${family}&amp;a=b" rel="stylesheet">
    <link rel="stylesheet" href="https://cdn.example/all.css"></head><body></body></html>`;
  const files = {
    'src/index.html': page('Own'),
    'src/a.css': '@import url(//use.typekit.net/a.css);',
  };
  const small = workspace(t, { files, build: { styles: [{ input: 'src/a.css', inject: false }] } });
  await small.build();
  assert.equal(
    /<head>([^]*)<\/head>/.exec(small.read('index.html'))[1].replace(/\n */, ''),
    '<link rel="preconnect" href="https://fonts.gstatic.com" crossorigin>' +
      '<style>@font-face{font-family:"fonts.googleapis.com /css?family=Own&a=b <\\/style>"}</style>' +
      '<link rel="stylesheet" href="https://cdn.example/all.css">',
  );
  assert.match(small.read('a.css'), /^@font-face\{font-family:"use\.typekit\.net \/a\.css/);
  small.write('src/index.html', page('Lost'));
  await assert.rejects(small.build(), /cannot inline the fonts of .*Lost.*answered 400/);
});

test('an end tag in a comment or a script is not where the bundles go', async (t) => {
  const page = FILES['src/index.html']
    .replace('<base', '<!-- </head> --><script>"</head>"</script><base')
    .replace('</html>', '<!-- </body> --></html>');
  const small = workspace(t, { files: { ...FILES, 'src/index.html': page }, build: BUILD });
  await small.build();
  await visit(t, small);
});
