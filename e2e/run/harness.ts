// What the tests of `footlight run` share: running it and Playwright Test on a folder, and reading their JUnit reports.
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { findChromium } from '../support/chromium';
import { launchOptions, PLAYWRIGHT_CLI } from '../support/playwright';
import { runToEnd } from '../support/process';
import { BINARY } from '../support/product';

export { linkPlaywright } from '../support/playwright';

const REPORT = 'junit.xml';
const HANG_MS = 300_000;
const ENTITIES: Record<string, string> = { amp: '&', apos: "'", gt: '>', lt: '<', quot: '"' };

export interface Case {
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  /** All the text inside its element. */
  text: string;
}

export interface Run {
  status: number | string;
  /** Standard output, then standard error. */
  output: string;
  /** Empty if no report was written. */
  cases: Case[];
}

function unescape(xml: string): string {
  return xml.replace(/&(#?)(\w+);/g, (whole, isNumber: string, name: string) =>
    isNumber ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? whole),
  );
}

async function readCases(folder: string): Promise<Case[]> {
  const xml = await readFile(join(folder, REPORT), 'utf8').catch(() => '');
  return [...xml.matchAll(/<testcase\b([^>]*?)(?:\/>|>(.*?)<\/testcase>)/gs)].map(
    ([, attributes = '', inside = '']) => ({
      name: unescape(/\sname="(.*?)"/s.exec(attributes)?.[1] ?? ''),
      status: /<(failure|error)\b/.test(inside) ? 'failed' : /<skipped\b/.test(inside) ? 'skipped' : 'passed',
      text: unescape(inside),
    }),
  );
}

type Environment = Record<string, string>;

async function runWithReport(program: string, args: string[], cwd: string, env?: Environment): Promise<Run> {
  await rm(join(cwd, REPORT), { force: true });
  const { status, stdout, stderr } = await runToEnd(program, args, { cwd, env, hangMs: HANG_MS });
  return { status, output: stdout + stderr, cases: await readCases(cwd) };
}

/** Both runners use the browser in `env.FOOTLIGHT_BROWSER`, or else the whole Chromium. */
export function footlightRun(cwd: string, args: string[] = [], env?: Environment): Promise<Run> {
  return runWithReport(BINARY, ['run', '--junit', REPORT, ...args], cwd, { FOOTLIGHT_BROWSER: findChromium(), ...env });
}

/** The config must take its `launchOptions` from the JSON in LAUNCH_OPTIONS. */
export function playwrightTest(cwd: string, args: string[] = [], env?: Environment): Promise<Run> {
  const command = [PLAYWRIGHT_CLI, 'test', '--reporter', 'list,junit', ...args];
  return runWithReport(process.execPath, command, cwd, {
    LAUNCH_OPTIONS: JSON.stringify(launchOptions(env?.FOOTLIGHT_BROWSER)),
    PLAYWRIGHT_JUNIT_OUTPUT_FILE: join(cwd, REPORT),
    ...env,
  });
}

/** Sorted. */
export function namesOf({ cases }: Run): string[] {
  return cases.map(({ name }) => name).sort();
}

/** By name. */
export function statusesOf({ cases }: Run): Record<string, Case['status']> {
  return Object.fromEntries(cases.map(({ name, status }) => [name, status]));
}
