import { bootstrapApplication } from '@angular/platform-browser';
import { App } from '@shop/app';
import { providers } from '@shop/providers';

bootstrapApplication(App, { providers }).then(() => document.body.classList.add('started'));
