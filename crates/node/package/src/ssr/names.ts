/** The files of a server's bundle, named as Angular names them since hosting adapters read them. */

export const APPLICATION = 'main.server.mjs';
export const SERVER = 'server.mjs';
export const APP_MANIFEST = 'angular-app-manifest.mjs';
export const ENGINE_MANIFEST = 'angular-app-engine-manifest.mjs';
export const SERVER_PAGE = 'index.server.html';
export const CLIENT_PAGE = 'index.csr.html';

/** The folder in the ids of the modules that are generated for a server. */
export const MODULES = '/@ngcast/server/';

/** The global from which the manifest of a development server takes its pages. */
export const DEVELOPMENT_PAGES = '__ngcastPages';
