import { AngularNodeAppEngine, createNodeRequestHandler, writeResponseToNodeResponse } from '@angular/ssr/node';

const engine = new AngularNodeAppEngine();

export const reqHandler = createNodeRequestHandler(async (request, response, next) => {
  const rendered = await engine.handle(request);
  return rendered ? writeResponseToNodeResponse(rendered, response) : next();
});
