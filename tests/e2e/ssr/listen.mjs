/** Serves the server.mjs that the argument names, on a free port. */

import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';

const { reqHandler } = await import(pathToFileURL(process.argv[2]).href);
const server = createServer(reqHandler).listen(0, 'localhost', () => {
  console.log(`http://localhost:${server.address().port}/`);
});
