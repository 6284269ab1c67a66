// Adapts the config that Playwright Test has loaded: flags, reporters, and the test to run again.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loginsFor } from './browsers';
import type { Adaptation, ProjectFacts } from './generated';
import type { InternalConfig, InternalProject } from './internals';
import { hookFile, request, settings } from './link';
import { addMarkdownProjects } from './markdown';

const TERMINAL_REPORTERS = new Set(['dot', 'failures', 'line', 'list']);

export type FileMatcher = (patterns: unknown) => (file: string) => boolean;

function filesUnder(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name !== 'node_modules');
    return entries.flatMap(entry =>
      entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name),
    );
  } catch {
    return [];
  }
}

function isSupport(project: InternalProject, { projects }: InternalConfig): boolean {
  return projects.some(other => other.deps.includes(project) || other.teardown === project);
}

function factsOf(internal: InternalProject, config: InternalConfig, matcher: FileMatcher | undefined): ProjectFacts {
  const { name, testDir, testMatch, testIgnore, use } = internal.project;
  const [isTest, isIgnored] = [matcher?.(testMatch), matcher?.(testIgnore)];
  return {
    name,
    testDir,
    isChromium: (use.browserName ?? use.defaultBrowserType ?? 'chromium') === 'chromium',
    isSupport: isSupport(internal, config),
    baseURL: typeof use.baseURL === 'string' ? use.baseURL : undefined,
    specs: isTest ? filesUnder(testDir).filter(file => isTest(file) && !isIgnored?.(file)) : [],
  };
}

function applyFlags(internal: InternalProject, { use, fallbackBaseURL, expectTimeout }: Adaptation): void {
  const { project } = internal;
  project.use = { ...project.use, ...use };
  if (fallbackBaseURL && !process.env.PLAYWRIGHT_TEST_BASE_URL) project.use.baseURL ??= fallbackBaseURL;
  if (expectTimeout !== null) internal.expect = { ...internal.expect, timeout: expectTimeout };
  if (settings.credentials)
    project.use.httpCredentials = project.use.baseURL ? loginsFor(project.use.baseURL) : undefined;
}

function chooseReporters({ config }: InternalConfig): void {
  const kept = config.reporter.filter(([name]) => !settings.ownsTerminal || !TERMINAL_REPORTERS.has(name));
  // It would serve its report until Ctrl-C.
  const closed = kept.map(
    ([name, options]) => [name, name === 'html' ? { ...options, open: 'never' } : options] as const,
  );
  config.reporter = [[hookFile], ...(settings.onlyPrepares ? [] : closed)];
}

/** A test that sets up others is run only for their sake, so then the whole command runs again. */
function narrowToOneTest(config: InternalConfig): void {
  const { only } = settings;
  const own = config.projects.find(({ project }) => project.name === only?.project);
  if (!only || !own || isSupport(own, config)) return;
  const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  for (const other of config.projects.filter(each => !isSupport(each, config))) other.project.testMatch = [];
  own.project.testMatch = new RegExp(`^${escaped(only.file)}$`);
  own.project.grep = new RegExp(` ${only.titles.map(title => `${escaped(title)}( @\\S+)*`).join(' ')}$`);
}

/** The runner and each of its workers load the config, and must come to the same one. */
export async function adaptConfig(config: InternalConfig, root: string, isRunner: boolean, matcher: FileMatcher) {
  const listing = isRunner && settings.listsSpecs ? matcher : undefined;
  const adaptation = await request('configure', {
    version: String(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).version),
    projects: config.projects.map(each => factsOf(each, config, listing)),
  });
  // Footlight says why.
  if (!adaptation) process.exit(1);
  for (const project of config.projects) applyFlags(project, adaptation);
  if (isRunner) {
    chooseReporters(config);
    if (settings.holds || settings.onlyPrepares) config.config.globalTimeout = 0;
    if (settings.onlyPrepares) config.config.shard = null;
  }
  narrowToOneTest(config);
  addMarkdownProjects(config, adaptation.markdown, isRunner ? { root, matcher } : undefined);
}
