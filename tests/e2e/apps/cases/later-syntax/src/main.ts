import { Component, Input } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';

function doubled(_: unknown, __: ClassAccessorDecoratorContext) {
  return { init: (value: number) => 2 * value };
}

@Component({ selector: 'app-root', template: '{{ weight }} {{ unit }}' })
class App {
  @doubled accessor weight = 3;
  @Input() unit = 'kg';
}

const steps: string[] = [];
{
  using _file = { [Symbol.dispose]: () => void steps.push('disposed') };
  steps.push('used');
}

const worker = new Worker(new URL('./weigh.worker', import.meta.url));
const weighed = new Promise((done) => (worker.onmessage = ({ data }) => done(data)));

Promise.all([weighed, bootstrapApplication(App)]).then(([weight]) => {
  Object.assign(globalThis, { result: { text: document.body.textContent?.trim(), steps, weight } });
});
