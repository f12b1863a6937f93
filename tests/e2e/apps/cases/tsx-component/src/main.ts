import { bootstrapApplication } from '@angular/platform-browser';
import { App } from './app';
import { legend } from './legend';

bootstrapApplication(App).then(() => {
  Object.assign(globalThis, { result: { chart: document.body.textContent?.trim(), legend } });
});
