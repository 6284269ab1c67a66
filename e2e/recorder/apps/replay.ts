// Replays specs in one run of real Playwright, and judges each replay by the app's end state.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportTest } from '@playwright/test/reporter';
import { makeFolder, type Owner } from '../../server/harness';
import { findShell } from '../../support/chromium';
import { launchOptions, linkPlaywright, PLAYWRIGHT_CLI } from '../../support/playwright';
import type { Recording } from './record';

const WORKERS = 2;
const ACTION_MS = 10_000;

/** Why a replay was not true, or null if it was. */
export type Fault = string | null;

const hasEnded = ({ results: [result] }: JSONReportTest) =>
  ['passed', 'failed', 'timedOut'].includes(result?.status ?? '');

function faultOf({ results: [result], annotations }: JSONReportTest): Fault {
  if (result?.status !== 'passed') {
    const lines = stripVTControlCharacters(result?.errors[0]?.message ?? '').split('\n');
    return `failed: ${lines[0]}\n  ${lines.find(line => line.startsWith('>')) ?? ''}`;
  }
  if (annotations.some(({ type }) => type === 'intended')) return null;
  return `green and wrong: ${annotations.find(({ type }) => type === 'wrong')?.description}`;
}

/** The outcomes of each recording's replays. Those that have not ended within `limitMs`, unless that is 0, are left out. */
export async function replay(owner: Owner, recordings: Recording[], times: number, limitMs = 0): Promise<Fault[][]> {
  if (!recordings.length) return [];
  const folder = await makeFolder(owner);
  const write = (name: string, text: string) => writeFile(join(folder, name), text);
  await linkPlaywright(folder);
  for (const name of ['judge.ts', 'end-state.ts']) await copyFile(new URL(name, import.meta.url), join(folder, name));
  for (const [index, { spec, origin, flow }] of recordings.entries()) {
    await write(`exported-${index}.ts`, spec);
    await write(
      `${index}.spec.ts`,
      `import './exported-${index}'; import { judge } from './judge'; judge('${origin}', ${JSON.stringify(flow.intended)});`,
    );
  }
  const config = {
    workers: WORKERS,
    repeatEach: times,
    timeout: 60_000,
    globalTimeout: limitMs,
    reporter: [['json', { outputFile: 'report.json' }]],
    use: { launchOptions: launchOptions(findShell()), actionTimeout: ACTION_MS },
  };
  await write('playwright.config.js', `module.exports = ${JSON.stringify(config)};`);
  // A replay that fails is in the report.
  await promisify(execFile)(process.execPath, [PLAYWRIGHT_CLI, 'test'], { cwd: folder }).catch(() => undefined);

  const { suites, errors }: JSONReport = JSON.parse(await readFile(join(folder, 'report.json'), 'utf8'));
  assert.deepEqual(
    errors.filter(({ message }) => !message?.includes('Timed out waiting')),
    [],
  );
  return recordings.map((_, index) => {
    const tests = suites.find(({ title }) => title === `${index}.spec.ts`)?.specs.flatMap(({ tests }) => tests) ?? [];
    assert.equal(tests.length, times);
    return tests.filter(hasEnded).map(faultOf);
  });
}
