// Runs and type-checks files for @playwright/test, unchanged.
import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { JSONReport } from '@playwright/test/reporter';
import { launchOptions, linkPlaywright, NODE_MODULES } from '../support/playwright';

async function runTool(script: string, args: string[], cwd: string, env?: Record<string, string>): Promise<string> {
  await linkPlaywright(cwd);
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 26 };
  const run = promisify(execFile)(process.execPath, [join(NODE_MODULES, script), ...args], options);
  return (await run.catch((error: { stdout: string }) => error)).stdout;
}

export interface Outcome {
  title: string;
  /** Null if it passed. */
  failure: string | null;
}

/** By file name. `options` go in the config's `use`. */
export async function runSpecs(
  folder: string,
  env: Record<string, string>,
  options: object = {},
): Promise<Record<string, Outcome>> {
  const use = { ...options, launchOptions: launchOptions() };
  await writeFile(
    join(folder, 'playwright.config.js'),
    `module.exports = ${JSON.stringify({ workers: 1, timeout: 60_000, use })}`,
  );
  const report: JSONReport = JSON.parse(
    await runTool('@playwright/test/cli.js', ['test', '--reporter=json'], folder, env),
  );
  if (report.errors[0]) throw new Error(report.errors[0].message);
  return Object.fromEntries(
    report.suites
      .flatMap(({ specs }) => specs)
      .map(({ file, title, tests }) => {
        const result = tests[0]?.results[0];
        return [
          file,
          { title, failure: result?.status === 'passed' ? null : (result?.error?.message ?? 'It did not run.') },
        ];
      }),
  );
}

/** The compiler's complaints. */
export function typeCheck(folder: string, files: string[]): Promise<string> {
  const options = '--noEmit --strict --skipLibCheck --target es2022 --module preserve --types node'.split(' ');
  return runTool('typescript/bin/tsc', [...options, ...files], folder);
}
