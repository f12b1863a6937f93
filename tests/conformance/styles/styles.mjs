// Writes what each version of Angular's compiler makes of real and generated style sheets, as JSON.
// Usage: node styles.mjs OUTPUT GENERATED_COUNT PATTERN...
import { writeFileSync } from 'node:fs';
import { generatedSheets, realSheets } from './sheets.mjs';

const [output, count, ...patterns] = process.argv.slice(2);
const sheets = [...realSheets(patterns), ...generatedSheets(Number(count))];

/** The entry of `styles` in the definition of an emulated component with this one sheet. */
function compile(ng, css) {
  const type = { value: ng.literal(null), type: ng.literal(null) };
  const component = {
    name: 'C',
    type,
    selector: 'c',
    relativeContextFilePath: '',
    styles: [css],
    encapsulation: ng.ViewEncapsulation.Emulated,
    template: { nodes: [], ngContentSelectors: [] },
    host: { attributes: {}, listeners: {}, properties: {}, specialAttributes: {} },
    defer: { mode: 0, blocks: new Map() },
    lifecycle: {},
    inputs: {},
    outputs: {},
    queries: [],
    viewQueries: [],
    declarations: [],
    animations: null,
    changeDetection: null,
    controlCreate: null,
    exportAs: null,
  };
  const pool = new ng.ConstantPool();
  pool.getConstLiteral = (literal) => literal;
  const [definition] = ng.compileComponentFromMetadata(component, pool, ng.makeBindingParser()).expression.args;
  return definition.entries.find(({ key }) => key === 'styles')?.value.entries[0].value ?? '';
}

const versions = ['20.3', '21.2', '22.1', '22.3'];
const compilers = await Promise.all(versions.map((version) => import(`angular-${version}`)));
const runs = compilers.map((ng) => {
  const start = process.cpuUsage();
  const answers = sheets.map(({ css }) => compile(ng, css));
  const { user, system } = process.cpuUsage(start);
  return { version: ng.VERSION.full, seconds: (user + system) / 1e6, answers };
});
writeFileSync(output, JSON.stringify({ sheets, runs }));
