/** Gives the server's bundle the pages that it renders on and falls back to. */

import { readText } from '../files.js';
import { editTags } from '../html.js';
import type { Plan } from '../plan/plan.js';
import type { Output } from './output.js';
import { withNonce } from './page.js';

/** The server's bundle imports this module, which is made only once the pages are. */
export const SERVER_PAGES = 'pages.mjs';

export function addServerManifests({ sites }: Output, plan: Plan): void {
  for (const { server, pages } of sites) {
    if (!server || !pages) continue;
    const page = withNonce(withEventContract(pages.server, plan));
    const asset = (html: string): string => `{ text: async () => ${JSON.stringify(html)} }`;
    const assets = `'index.server.html': ${asset(page)}, 'index.csr.html': ${asset(pages.client)}`;
    server.files.set('index.server.html', page);
    server.files.set(SERVER_PAGES, `export default { ${assets} };\n`);
  }
}

/** Adds the script that records events until the application has hydrated. */
function withEventContract(html: string, plan: Plan): string {
  const contract = plan.packageFile('@angular/core/event-dispatch-contract.min.js');
  if (!contract) return html;
  const start = '<script type="text/javascript" id="ng-event-dispatch-contract">';
  const script = `${start}${readText(contract)}</script>`;
  return editTags(html, (tag, name) => (name === 'body' ? tag + script : tag));
}
