import { PrerenderFallback, RenderMode, ServerRoute } from '@angular/ssr';

export const serverRoutes: ServerRoute[] = [
  {
    path: 'item/:id',
    renderMode: RenderMode.Prerender,
    fallback: PrerenderFallback.Server,
    getPrerenderParams: async () => [{ id: '1' }, { id: 'crème brûlée' }],
  },
  { path: 'account', renderMode: RenderMode.Client },
  { path: 'about', renderMode: RenderMode.Prerender, headers: { 'X-Page': 'about' } },
  { path: '**', renderMode: RenderMode.Prerender },
];
