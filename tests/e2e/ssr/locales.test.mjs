/** Translation files in every format, and the options of `localize`, through the Vite plugin. */

import assert from 'node:assert/strict';
import { SourceMap } from 'node:module';
import { test } from 'node:test';
import { editProject, untouched } from './generate.mjs';
import { fail, list, read, start, succeed, text, write } from './support.mjs';

const MAIN = `import { unused, label } from './words';
console.log($localize\`:@@pair:\${1 + 1}:first: and \${label()}:second:\`, $localize\`Plain\`, $localize.locale);
console.log(new Error('marker').message);`;

const WORDS = `export const label = () => $localize\`:@@label:Label\`;
export const unused = () => $localize\`:@@unused:Unused\`;`;

const json = (locale, translations) => JSON.stringify({ locale, translations });

/** A project without Angular in its bundle, whose scripts Node can run. */
async function small(name, i18n, options) {
  const folder = await untouched(name, { typeCheck: false });
  write(folder, { 'src/main.ts': MAIN, 'src/words.ts': WORDS });
  editProject(folder, (project) => {
    project.i18n = i18n;
    const { browser, tsConfig } = project.architect.build.options;
    project.architect.build.options = { browser, tsConfig, localize: true, ...options };
  });
  return folder;
}

async function firstLine(folder, subPath) {
  const [main, polyfills] = list(folder, `dist/shop/browser/${subPath}/*.js`);
  write(folder, { 'run.mjs': `await import('./${polyfills}'); await import('./${main}');` });
  return (await succeed(folder, 'run.mjs')).split('\n')[0];
}

test('what is extracted in each format can be translated and built', async () => {
  const files = { fr: 'fr.xlf', de: 'de.xlf', es: 'es.xtb', it: 'it.json', ar: 'ar.arb' };
  const formats = { fr: 'xlf', de: 'xlf2', es: 'xmb', it: 'json', ar: 'arb' };
  const folder = await small('formats', { locales: files }, { i18nMissingTranslation: 'error' });
  for (const [locale, format] of Object.entries(formats)) {
    const output = await succeed(
      folder,
      'ngcast',
      'extract-i18n',
      '--format',
      format,
      '--out-file',
      'out',
    );
    assert.match(output, /Wrote 3 messages to out/);
    let file = read(folder, 'out')
      .replace(/Plain|Label/g, `$&-${locale}`)
      .replace('en-US', locale);
    if (format === 'xmb') {
      const bundle = file.replace(/<!DOCTYPE[^]*?]>|<source>.*?<\/source>/g, '');
      file = bundle
        .replaceAll('messagebundle', 'translationbundle')
        .replace(/(<\/?)msg/g, '$1translation');
    } else {
      file = file.replace(/<source>(.*)<\/source>/g, '$&<target>$1</target>');
    }
    write(folder, { [files[locale]]: `\uFEFF${file}` });
  }
  await succeed(folder, 'vite', 'build');
  assert.equal(await firstLine(folder, 'en-US'), '2 and Label Plain en-US');
  for (const locale of Object.keys(formats)) {
    assert.equal(
      await firstLine(folder, locale),
      `2 and Label-${locale} Plain-${locale} ${locale}`,
    );
  }
  const page = read(folder, 'dist/shop/browser/ar/index.html');
  assert.match(page, /<html(?=[^>]* lang="ar")(?=[^>]* dir="rtl")[^]*<base href="\/ar\/">/);
});

test('folders, base hrefs, source maps and hashes follow the locales', async (t) => {
  const locales = { 'fr-CA': { translation: ['a.json', 'b.json'], baseHref: '/quebec/' } };
  const i18n = { sourceLocale: { code: 'en-GB', subPath: '' }, locales };
  const folder = await small('places', i18n, { baseHref: '/app/', sourceMap: true });
  const pair = '{$second}\n\n{$first}, longer than it was';
  write(folder, {
    'a.json': json('fr-CA', { pair, label: 'A' }),
    'b.json': json('fr-CA', { label: 'B' }),
  });
  const output = await succeed(folder, 'vite', 'build');
  assert.match(output, /b\.json: an earlier file translates "label" too/);
  assert.match(output, /\[fr-CA\] No translation found for "\d+" \("Plain"\)/);
  assert.equal(await firstLine(folder, 'fr-CA'), 'B');

  const [main] = list(folder, 'dist/shop/browser/fr-CA/main-*.js');
  const lines = read(folder, main).split('\n');
  const line = lines.findIndex((code) => code.includes('marker'));
  const map = new SourceMap(JSON.parse(read(folder, `${main}.map`)));
  const { originalLine, originalColumn } = map.findEntry(line, lines[line].indexOf('marker') - 1);
  assert.deepEqual([originalLine, originalColumn], [2, MAIN.split('\n')[2].indexOf("'marker")]);

  const { url } = await start(t, folder, 'vite', 'preview', '--port', '0');
  assert.match(await text(`${url}/app/any/route`), /lang="en-GB"[^]*<base href="\/app\/">/);
  assert.match(
    await text(`${url}/app/quebec/route`),
    /lang="fr-CA"[^]*<base href="\/app\/quebec\/">/,
  );

  write(folder, { 'b.json': json('fr-CA', { label: 'C' }) });
  await succeed(folder, 'vite', 'build');
  assert.notEqual(list(folder, 'dist/shop/browser/fr-CA/main-*.js')[0], main);
});

test('a faulty translation fails the build', async () => {
  const options = {
    localize: ['fr'],
    i18nMissingTranslation: 'error',
    i18nDuplicateTranslation: 'error',
  };
  const folder = await small('faults', { locales: { fr: ['a.json', 'b.json'] } }, options);
  write(folder, { 'a.json': json('fr', { pair: '{$third}', label: 'A' }) });
  assert.match(
    await fail(folder, 'vite', 'build'),
    /cannot find .*b\.json, the translation for "fr"/,
  );
  write(folder, { 'b.json': '{ "label": "B" }' });
  assert.match(await fail(folder, 'vite', 'build'), /b\.json is not valid XLIFF/);
  write(folder, { 'b.json': json('fr', { label: 'B' }) });
  const output = await fail(folder, 'vite', 'build');
  assert.match(
    output,
    /translates "label" too[^]*No translation found[^]*has the placeholder third/,
  );
  assert.deepEqual(list(folder, 'dist/**'), []);
});

test('an entry that Angular passes over does not fail the build', async () => {
  const folder = await small(
    'lenient',
    { locales: { 'fr-BE': 'fr.xlf' } },
    { localize: ['fr-BE'] },
  );
  const units = [
    '<trans-unit id="label"><target>First</target></trans-unit>',
    '<trans-unit id="label"><target>Second</target></trans-unit>',
    '<trans-unit id="pair"><source><x id="second"/> alone</source></trans-unit>',
  ];
  const file = `<xliff version="1.2"><file target-language="fr">\n${units.join('\n')}</file></xliff>`;
  write(folder, { 'fr.xlf': file });
  const output = await succeed(folder, 'vite', 'build');
  assert.match(output, /fr\.xlf:3: Duplicated translations for message "label"\n/);
  assert.doesNotMatch(output, /is for "fr"/);
  assert.equal(await firstLine(folder, 'fr-BE'), 'First alone Plain fr-BE');
});
