// What the tests of `footlight run` share: running it and Playwright Test on a folder, and reading their JUnit reports.
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { launchOptions } from '../support/playwright';
import { runToEnd } from '../support/process';
import { BINARY } from '../support/product';
import { BROWSER, PLAYWRIGHT_TEST } from './project';

export { linkPlaywright } from './project';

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
  /** Standard output, then standard error, with no colours. */
  output: string;
  /** Empty if no report was written. */
  cases: Case[];
}

export function unescape(xml: string): string {
  return xml.replace(/&(#?)(\w+);/g, (whole, isNumber: string, name: string) =>
    isNumber ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? whole),
  );
}

export async function readCases(file: string): Promise<Case[]> {
  const xml = await readFile(file, 'utf8').catch(() => '');
  return [...xml.matchAll(/<testcase\b([^>]*?)(?:\/>|>(.*?)<\/testcase>)/gs)].map(
    ([, attributes = '', inside = '']) => ({
      name: unescape(/\sname="(.*?)"/s.exec(attributes)?.[1] ?? ''),
      status: /<(failure|error)\b/.test(inside) ? 'failed' : /<skipped\b/.test(inside) ? 'skipped' : 'passed',
      text: unescape(inside),
    }),
  );
}

export type Environment = Record<string, string>;

async function runWithReport([program = '', ...args]: string[], cwd: string, env?: Environment): Promise<Run> {
  await rm(join(cwd, REPORT), { force: true });
  const { status, stdout, stderr } = await runToEnd(program, args, { cwd, env, hangMs: HANG_MS });
  return { status, output: stripVTControlCharacters(stdout + stderr), cases: await readCases(join(cwd, REPORT)) };
}

/** A config that is a file of the checkout takes its `launchOptions` from the JSON in LAUNCH_OPTIONS. */
export function withBrowser(env: Environment = {}): Environment {
  const browser = env.FOOTLIGHT_BROWSER ?? BROWSER;
  return { FOOTLIGHT_BROWSER: browser, LAUNCH_OPTIONS: JSON.stringify(launchOptions(browser)), ...env };
}

export function footlightRun(cwd: string, args: string[] = [], env?: Environment): Promise<Run> {
  return runWithReport([BINARY, 'run', '--junit', REPORT, ...args], cwd, withBrowser(env));
}

export function playwrightTest(cwd: string, args: string[] = [], env?: Environment): Promise<Run> {
  return runWithReport([...PLAYWRIGHT_TEST, '--reporter', 'list,junit', ...args], cwd, {
    PLAYWRIGHT_JUNIT_OUTPUT_FILE: join(cwd, REPORT),
    ...withBrowser(env),
  });
}

/** Sorted. */
export function namesOf({ cases }: Pick<Run, 'cases'>): string[] {
  return cases.map(({ name }) => name).sort();
}

/** By name. */
export function statusesOf({ cases }: Pick<Run, 'cases'>): Record<string, Case['status']> {
  return Object.fromEntries(cases.map(({ name, status }) => [name, status]));
}
