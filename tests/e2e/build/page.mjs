// The half of dom.mjs that runs in the browser. Angular's packages are linked there, just in time.
import '@angular/localize/init';
import '@angular/compiler';
import { ErrorHandler, createComponent, isSignal } from '@angular/core';
import { createApplication } from '@angular/platform-browser';
import { provideNoopAnimations } from '@angular/platform-browser/animations';
import { provideRouter } from '@angular/router';

let application, component;
let listeners = [];
let errors = [];
const note = (error) => errors.push(String(error?.message ?? error).split('\n')[0].slice(0, 120));

const { addEventListener } = EventTarget.prototype;
addEventListener.call(window, 'error', (event) => note(event.error));
addEventListener.call(window, 'unhandledrejection', (event) => note(event.reason));
addEventListener.call(window, 'click', (event) => event.target.closest?.('a, form') && event.preventDefault());
EventTarget.prototype.addEventListener = function (type, ...rest) {
  if (component) listeners.push([this ?? window, type]);
  return addEventListener.call(this ?? window, type, ...rest);
};

// The real one reports on real frames, which the faked clock does not drive.
window.IntersectionObserver = class {
  constructor(report) {
    this.observe = (target) => setTimeout(() => report([{ target, isIntersecting: true }]), 100);
    this.unobserve = this.disconnect = () => {};
  }
};

function fire(target, type) {
  if (type === 'input' && target instanceof HTMLInputElement) target.value += '7';
  const options = { bubbles: true, cancelable: true };
  if (!type.startsWith('key')) return void target.dispatchEvent(new MouseEvent(type, options));
  for (const key of ['Enter', 'Escape']) target.dispatchEvent(new KeyboardEvent(type, { ...options, key }));
}

function html(node) {
  if (node.nodeType === Node.COMMENT_NODE) return '<!>';
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const attributes = [...(node.attributes ?? [])].map(({ name, value }) => ` ${name}="${value}"`).join('');
  const state = ['value', 'checked'].filter((name) => node[name]).map((name) => ` .${name}=${node[name]}`).join('');
  const children = [node.shadowRoot, ...node.childNodes].filter(Boolean).map(html).join('');
  return `<${node.localName ?? '#shadow'}${attributes}${state}>${children}</>`;
}

/** The component's own fields, as far as they are plain data. */
function fields(instance) {
  const isPlain = (value) => Object(value) !== value || Array.isArray(value) || value.constructor === Object;
  const read = (key, value) => {
    if (key === '__ngContext__') return undefined;
    const held = isSignal(value) ? value() : value;
    return isPlain(held) ? (held ?? String(held)) : typeof held;
  };
  try {
    return JSON.stringify({ ...instance }, read);
  } catch (error) {
    return error.message;
  }
}

globalThis.harness = {
  async start(name) {
    const { Main } = await globalThis.cases[name]();
    const handler = { provide: ErrorHandler, useValue: { handleError: note } };
    application = await createApplication({ providers: [handler, provideRouter([]), provideNoopAnimations()] });
    const hostElement = document.body.appendChild(document.createElement('app-main'));
    component = {};
    component = createComponent(Main, { environmentInjector: application.injector, hostElement });
    application.attachView(component.hostView);
  },
  wait() {},
  fire() {
    for (const [target, type] of listeners.slice()) fire(target, type);
  },
  stop() {
    application?.destroy();
    [application, component, listeners] = [undefined, undefined, []];
    document.body.replaceChildren();
  },
  snapshot() {
    const styles = [...document.querySelectorAll('head style')].map((style) => style.textContent);
    const text = [html(document.body), styles, fields(component?.instance), listeners.map(([, type]) => type), errors].join('\n');
    errors = [];
    // A component's id is a hash of its constants, whose numbering is free.
    const ids = [...new Set(text.match(/ng-c\d+/g))];
    return text.replace(/ng-c\d+/g, (id) => `ng-c${ids.indexOf(id)}`);
  },
};
