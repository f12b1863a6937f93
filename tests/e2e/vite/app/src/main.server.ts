import { type BootstrapContext, bootstrapApplication } from '@angular/platform-browser';
import { RenderMode, provideServerRendering, withRoutes } from '@angular/ssr';
import { App } from '@shop/app';
import { providers } from '@shop/providers';

const rendering = provideServerRendering(
  withRoutes([
    { path: 'orders', renderMode: RenderMode.Client },
    { path: '**', renderMode: RenderMode.Prerender },
  ]),
);

export default (context: BootstrapContext) => bootstrapApplication(App, { providers: [providers, rendering] }, context);
