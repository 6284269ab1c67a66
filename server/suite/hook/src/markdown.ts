// Lets Playwright Test schedule Markdown tests. Each is a small spec that hands its project's settings to Footlight,
// which runs the steps.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { BrowserContextOptions, LaunchOptions } from '@playwright/test';
import type { FullProject } from '@playwright/test/reporter';
import type { FileMatcher } from './config';
import type { MarkdownSpec } from './generated';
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

let allTests: MarkdownSpec[] = [];

/** The Markdown test that a spec stands for. */
export function markdownOf(file: string): { index: number; path: string } | undefined {
  const index = Number.parseInt(basename(file));
  const path = file.startsWith(FOLDER) ? allTests[index]?.path : undefined;
  return path === undefined ? undefined : { index, path };
}

/** A config's `grep` is for the test's own path, and not for that of its spec. */
function isGrepped({ name, grep, grepInvert }: FullProject, path: string, title: string): boolean {
  const matches = (patterns: RegExp | RegExp[] | null) =>
    [patterns ?? []].flat().some(pattern => `${name} ${path} ${title}`.search(pattern) !== -1);
  return matches(grep) && !matches(grepInvert);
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
    // It is not yet JSON: a client certificate holds buffers.
    const context = { ...options, proxy, storageState, navigationTimeout, testIdAttribute };
    const error = await request('runMarkdown', {
      test: refOf(test),
      index,
      settings: {
        context: JSON.parse(JSON.stringify(context)),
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
  tests: MarkdownSpec[],
  runner: { root: string; matcher: FileMatcher } | undefined,
): void {
  allTests = tests;
  for (const [projectIndex, original] of [...config.projects].entries()) {
    if (!tests.some(({ project }) => project === projectIndex)) continue;
    const id = `${original.id}-markdown`;
    const testDir = join(FOLDER, String(projectIndex));
    const everything = { testMatch: /^/, testIgnore: [], grep: /^/, grepInvert: null };
    const repeatEach = settings.onlyPrepares ? 1 : original.project.repeatEach;
    // Playwright does not drive its page, so a trace would be empty.
    const use = { ...original.project.use, trace: 'off' };
    const project = { ...original.project, ...everything, __projectId: id, testDir, repeatEach, use };
    config.projects.push(Object.assign(Object.create(Object.getPrototypeOf(original)), original, { id, project }));
    if (!runner) continue;

    mkdirSync(testDir, { recursive: true });
    const isIgnored = runner.matcher(original.project.testIgnore);
    for (const [index, { project, path, title, isNamed }] of tests.entries()) {
      const isChosen =
        (isNamed || !isIgnored(path)) && isGrepped(original.project, relative(config.config.rootDir, path), title);
      if (project !== projectIndex || !(isChosen || settings.onlyPrepares)) continue;
      const [library, hook, name] = [join(runner.root, 'test.js'), hookFile, title].map(text => JSON.stringify(text));
      const spec = `require(${library}).test(${name}, require(${hook}).markdownTest(${index}));\n`;
      writeFileSync(join(testDir, `${String(index).padStart(6, '0')}.spec.cjs`), spec);
    }
  }
}
