/** `browsers`: specs run in real browsers, through whichever of Vitest's providers is installed. */

import { BuildError } from '../../errors.js';
import type { Plan } from '../../plan/plan.js';
import type { TestOptions } from '../../plan/test.js';
import { importInstalled } from './installed.js';

const PROVIDERS = ['playwright', 'webdriverio', 'preview'] as const;
type ProviderName = (typeof PROVIDERS)[number];

export async function browserSettings(
  plan: Plan,
  options: TestOptions,
): Promise<object | undefined> {
  const { browsers = [], browserViewport, headless } = options;
  if (browsers.length === 0) return undefined;
  const { name, providerFor } = await installedProvider(plan);
  const isCi = Boolean(process.env['CI']);
  // Karma's names work too: `ChromeHeadless` is `chrome` without a window.
  const instances = browsers.map((written) => {
    const named = written.toLowerCase().replace(/headless$/, '');
    const browser = name === 'playwright' && named === 'chrome' ? 'chromium' : named;
    const isHidden = name !== 'preview' && (headless ?? (isCi || /headless$/i.test(written)));
    return { browser, headless: isHidden, provider: providerFor?.(browser) };
  });
  const [width, height] = browserViewport?.split('x').map(Number) ?? [];
  return {
    enabled: true,
    provider: providerFor?.() ?? name,
    ui: !isCi && instances.some((instance) => !instance.headless),
    viewport: width && height ? { width, height } : undefined,
    instances,
  };
}

interface Provider {
  name: ProviderName;
  /** Vitest 3 knows its providers by name alone. */
  providerFor?: (browser?: string) => unknown;
}

async function installedProvider(plan: Plan): Promise<Provider> {
  const name = PROVIDERS.find((it) => plan.packageFile(`@vitest/browser-${it}`));
  if (name) {
    type Factories = Record<ProviderName, (options: object) => unknown>;
    const factories = await importInstalled<Factories>(plan, `@vitest/browser-${name}`);
    return { name, providerFor: (browser) => factories[name](launchOptions(name, browser)) };
  }
  const driver = PROVIDERS.find((it) => plan.packageFile(it));
  if (driver && plan.packageFile('@vitest/browser')) return { name: driver };
  const packages = PROVIDERS.map((it) => `@vitest/browser-${it}`).join(', ');
  throw new BuildError(`"browsers" needs one of these packages: ${packages}`);
}

/** `CHROME_BIN` names the program, as it does for `ng test`. */
function launchOptions(provider: ProviderName, browser = ''): object {
  const program = /^chrom(e|ium)$/.test(browser) ? process.env['CHROME_BIN'] : undefined;
  if (provider === 'playwright') {
    // Playwright would force the light scheme.
    const contextOptions = { colorScheme: null };
    return { contextOptions, launchOptions: program ? { executablePath: program } : {} };
  }
  return program ? { capabilities: { 'goog:chromeOptions': { binary: program } } } : {};
}
