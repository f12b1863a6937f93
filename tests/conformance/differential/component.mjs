// Makes a partial-compiled module of one generated component.
import { attributes } from './attributes.mjs';
import { expressions } from './expressions.mjs';
import { fixed, optional } from './phrase.mjs';
import { randomSource } from '../../support/random.mjs';
import { templates } from './templates.mjs';

const DEPENDENCIES = [
  'dependencies: [{ kind: "directive", type: Dir, selector: "[dir]", inputs: ["id"], exportAs: ["dir"] }], ',
  'dependencies: [{ kind: "pipe", type: Dir, name: "p" }], ',
];

/** Stands between a component's other fields and its template. */
const SPLIT = '\0';

/** The phrase of the component that a seed names. */
export function generate(seed) {
  const random = randomSource(seed);
  const isModern = random.chance(0.8);
  const syntax = expressions(random, isModern);
  const attributeSyntax = attributes(random, syntax, isModern);
  const template = templates(random, syntax, attributeSyntax, isModern)();
  const field = (probability, make) => (random.chance(probability) ? optional`${make()}` : '');
  const fields = [
    field(0.5, () => random.pick(DEPENDENCIES)),
    field(0.1, () => 'preserveWhitespaces: true, '),
    field(0.5, () => 'isInline: true, '),
    field(template.toString().includes('@defer') ? 0.5 : 0, () => 'deferBlockDependencies: [() => [import("./x").then(m => m.X)], null, () => [Dir]], '),
    field(0.15, attributeSyntax.host),
  ];
  const version = isModern ? '22.3.4' : random.pick(['19.2.0', '20.3.0', '21.2.0']);
  return fixed`version: "${version}", ${fields}${SPLIT}${template}`;
}

/** The fields and the template of a component's phrase. */
export function partsOf(phrase) {
  const [fields, template] = phrase.toString().split(SPLIT);
  return { fields, template };
}

export function moduleOf(phrase) {
  const { fields, template } = partsOf(phrase);
  return `import * as i0 from "@angular/core";
class Dir {}
export class Main {
  static ɵcmp = i0.ɵɵngDeclareComponent({ minVersion: "17.0.0", type: Main, isStandalone: true, selector: "app-main", ${fields}ngImport: i0, template: ${JSON.stringify(template)} });
}
`;
}
