/** Runs Angular's projects as Vitest's, each with a plan of its own. */

import { loadConfigFromFile, mergeConfig, type Plugin, type PluginOption } from 'vite';
import type { Plan } from '../../plan/plan.js';
import { runnerConfigFile } from '../../plan/test.js';
import { coverageDefaults, projectSettings, runSettings, type VitestConfig } from './config.js';

/** `door` gives what brings ngcast's plugins into a project. */
export async function projectsConfig(
  plans: Plan[],
  door: (plan: Plan) => VitestConfig,
  warn: (text: string) => void,
): Promise<VitestConfig> {
  const described = await Promise.all(
    plans.map(async (plan) => {
      const runner = await runnerConfig(plan, warn);
      const own = { test: { name: plan.name, ...(await projectSettings(plan)) } };
      const { browser } = own.test;
      if (browser) delete runner.test?.browser;
      // The target's browsers come with the plugins.
      delete own.test.browser;
      const project = mergeConfig(mergeConfig(door(plan), runner), own) as VitestConfig;
      return { plan, project, run: runOf(plan, runner) };
    }),
  );
  const asking = described.filter(({ run }) => Object.keys(run).length > 0);
  const [first = described[0]] = asking;
  for (const { plan, run } of asking) {
    if (JSON.stringify(run) === JSON.stringify(first?.run)) continue;
    const leader = first?.plan.name;
    warn(
      `one run has the coverage and reporters of ${leader}; for those of ${plan.name}, run it alone`,
    );
  }
  const defaults = first ? coverageDefaults(first.plan) : {};
  if (plans.length > 1) Object.assign(defaults.coverage ?? {}, { reportsDirectory: 'coverage' });
  const projects = described.map(({ project }) => project);
  return { test: { ...mergeConfig(defaults, first?.run ?? {}), projects } };
}

/** The options that Vitest reads only from the top of its configuration. */
const RUN_OPTIONS = new Set(
  `api bail cache coverage dangerouslyIgnoreUnhandledErrors fileParallelism forceRerunTriggers
  hideSkippedTests maxWorkers onConsoleLog onStackTrace onUnhandledError open outputFile
  passWithNoTests poolOptions reporters resolveSnapshotPath sequence shard silent slowTestThreshold
  snapshotFormat teardownTimeout testNamePattern ui update watchTriggerPatterns`.split(/\s+/),
);

/** The target's options win over those of its `runnerConfig`. */
function runOf(plan: Plan, { test = {} }: VitestConfig): Record<string, unknown> {
  const run = Object.fromEntries(Object.entries(test).filter(([name]) => RUN_OPTIONS.has(name)));
  const settings = runSettings(plan);
  if (settings.reporters) delete run['reporters'];
  if (settings.coverage?.reporter) delete test.coverage?.reporter;
  return mergeConfig(run, settings);
}

/** What the target's `runnerConfig` holds, less what the target decides. */
async function runnerConfig(plan: Plan, warn: (text: string) => void): Promise<VitestConfig> {
  const file = runnerConfigFile(plan);
  if (!file) return {};
  const loaded = await loadConfigFromFile({ command: 'serve', mode: 'test' }, file, plan.root);
  const { root: _, ...config }: VitestConfig = loaded?.config ?? {};
  for (const name of ['include', 'projects', 'watch']) {
    if (config.test?.[name] === undefined) continue;
    warn(`test.${name} in ${file} has no effect: the test target decides that`);
    delete config.test[name];
  }
  // A configuration that also works under plain `vitest` has an Angular compiler of its own.
  const isCompiler = ({ name }: Plugin): boolean => /^(ngcast(:|$)|@analogjs\/)/.test(name);
  const plugins = await flattened(config.plugins);
  return { ...config, plugins: plugins.filter((plugin) => !isCompiler(plugin)) };
}

async function flattened(option: PluginOption): Promise<Plugin[]> {
  const plugins = await option;
  if (!Array.isArray(plugins)) return plugins ? [plugins as Plugin] : [];
  return (await Promise.all(plugins.map(flattened))).flat();
}
