// Lets Playwright Test schedule Markdown tests. Each is a small spec that hands its project's settings to Footlight,
// which runs the steps.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { BrowserContextOptions, LaunchOptions } from '@playwright/test';
import type { FileMatcher } from './config';
import type { Adaptation } from './contract';
import type { InternalConfig, RunningTest } from './internals';
import { hookFile, request, settings } from './link';
import { refOf } from './running-test';

/** Footlight chooses these specs by this name, on Playwright's command line. */
const FOLDER = join(dirname(hookFile), 'footlight-markdown');
const DEFAULT_EXPECT_TIMEOUT = 5000;

interface Fixtures {
  _combinedContextOptions: BrowserContextOptions;
  launchOptions: LaunchOptions;

  actionTimeout: number;
  navigationTimeout: number;
  testIdAttribute: string;
}

/** The index of the Markdown test that a spec stands for. */
export function markdownIndexOf(file: string): number | undefined {
  return file.startsWith(FOLDER) ? Number.parseInt(basename(file)) : undefined;
}

export function markdownTest(index: number) {
  return async (
    { _combinedContextOptions, launchOptions, actionTimeout, navigationTimeout, testIdAttribute }: Fixtures,
    test: RunningTest,
  ): Promise<void> => {
    const { timeout } = test;
    test.setTimeout(0);
    const { storageState: state, proxy = launchOptions.proxy, ...options } = _combinedContextOptions;
    const storageState = typeof state === 'string' ? JSON.parse(readFileSync(state, 'utf8')) : state;
    const error = await request('runMarkdown', {
      test: refOf(test),
      index,
      settings: {
        context: { ...options, proxy, storageState, navigationTimeout, testIdAttribute },
        launchArgs: launchOptions.args ?? [],
        executablePath: launchOptions.executablePath,
        timeout,
        actionTimeout,
        expectTimeout: test._projectInternal.expect.timeout ?? DEFAULT_EXPECT_TIMEOUT,
      },
    });
    if (error !== '') throw new Error(error ?? 'Footlight has ended.');
  };
}

/** Adds a twin of each project that has Markdown tests, with the same name, options and dependencies. */
export function addMarkdownProjects(
  config: InternalConfig,
  tests: Adaptation['markdown'],
  runner: { root: string; matcher: FileMatcher } | undefined,
): void {
  for (const [projectIndex, original] of [...config.projects].entries()) {
    if (!tests.some(({ project }) => project === projectIndex)) continue;
    const id = `${original.id}-markdown`;
    const testDir = join(FOLDER, String(projectIndex));
    const everything = settings.onlyPrepares ? { grep: /^/, grepInvert: null, repeatEach: 1 } : {};
    const project = { ...original.project, ...everything, __projectId: id, testDir, testMatch: /^/, testIgnore: [] };
    config.projects.push(Object.assign(Object.create(Object.getPrototypeOf(original)), original, { id, project }));
    if (!runner) continue;

    mkdirSync(testDir, { recursive: true });
    const isIgnored = runner.matcher(original.project.testIgnore);
    for (const [index, { project, path, title }] of tests.entries()) {
      if (project !== projectIndex || (isIgnored(path) && !settings.onlyPrepares)) continue;
      const [library, hook, name] = [join(runner.root, 'test.js'), hookFile, title].map(text => JSON.stringify(text));
      const spec = `require(${library}).test(${name}, require(${hook}).markdownTest(${index}));\n`;
      writeFileSync(join(testDir, `${String(index).padStart(6, '0')}.spec.cjs`), spec);
    }
  }
}
