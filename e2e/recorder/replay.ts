// Records the flows, and replays them in Footlight and, exported, under real Playwright.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { frontEndPages } from '../front-ends';
import { makeFolder, startServer, startSite, type Owner } from '../server/harness';
import { launchOptions, linkPlaywright, PLAYWRIGHT_CLI } from '../support/playwright';
import { BINARY } from '../support/product';
import { runPytest } from '../support/pytest';
import { addStep, save } from './draft';
import { FLOWS, PASSWORD, type Flow } from './flows';
import { Person } from './person';

const WORKERS = '2';
const HANG_MS = 300_000;

interface Output {
  stdout: string;
  stderr: string;
}

export interface Recording {
  flow: Flow;
  /** Of its files, without an extension. */
  stem: string;
  markdown: string;
  stepCount: number;
}

/** For each flow's name, its failure, or null if it passed. */
export type Results = Record<string, string | null>;

interface PlaywrightReport {
  errors: { message: string }[];
  suites: { file: string; specs: { tests: { results: { status: string; errors: unknown[] }[] }[] }[] }[];
}

/** A project folder with a running server, and the sites that the flows are on. */
export class Studio {
  readonly recordings: Recording[] = [];
  /** The secrets that the recordings have declared. */
  private readonly env: Record<string, string> = {};

  private constructor(
    readonly project: string,
    private readonly serverUrl: string,
    private readonly origins: Record<Flow['site'], string>,
  ) {}

  static async open(owner: Owner): Promise<Studio> {
    const project = await makeFolder(owner);
    const site = await startSite(owner, await frontEndPages());
    const { server, client } = await startServer(owner, [], { cwd: project, allowEvaluate: false });
    const { shopUrl } = await client.call<{ shopUrl: string }>('watch');
    return new Studio(project, server.url, { shop: shopUrl, 'front ends': site.origin });
  }

  async record(flow: Flow): Promise<Recording> {
    const cleanUps: (() => unknown)[] = [];
    const owner = { after: (cleanUp: () => unknown) => void cleanUps.push(cleanUp) };
    try {
      const person = await Person.open(owner, this.serverUrl, this.origins[flow.site], flow.path);
      const steps = await person.record(flow.act);
      await addStep(person, { description: 'Check the outcome', code: flow.check });
      const stem = `flow_${FLOWS.indexOf(flow) + 1}`;
      const markdown = await save(person, this.project, `tests/${stem}.md`);
      for (const [, name = ''] of markdown.matchAll(/process\.env\.(\w+)/g)) this.env[name] = PASSWORD;
      const recording = { flow, stem, markdown, stepCount: steps.length };
      this.recordings.push(recording);
      return recording;
    } finally {
      for (const cleanUp of cleanUps) await cleanUp();
    }
  }

  /** One `footlight run` of all the saved files. */
  async replay(): Promise<Results> {
    const report = join(this.project, 'junit.xml');
    await rm(report, { force: true });
    const { stdout, stderr } = await this.execute(BINARY, ['run', 'tests', '--workers', WORKERS, '--junit', report]);
    const cases = (await readFile(report, 'utf8').catch(() => '')).split('<testcase ').slice(1);
    return this.resultsBy(({ stem }) => {
      const xml =
        cases.find(text => text.includes(`classname="tests/${stem}.md"`)) ??
        `<error>It did not run.\n${stdout}${stderr}`;
      return /<(failure|error|skipped)/.test(xml) ? xml : null;
    });
  }

  async underPlaywright(): Promise<Results> {
    const folder = join(this.project, 'exported');
    await mkdir(folder);
    await linkPlaywright(folder);
    const use = { launchOptions: launchOptions() };
    await writeFile(
      join(folder, 'playwright.config.js'),
      `module.exports = ${JSON.stringify({ use, timeout: 60_000 })};`,
    );
    for (const { stem } of this.recordings)
      await writeFile(join(folder, `${stem}.spec.ts`), await this.export(stem, 'ts'));

    const args = [PLAYWRIGHT_CLI, 'test', '--workers', WORKERS, '--reporter', 'json'];
    const { stdout } = await this.execute(process.execPath, args, folder);
    const { suites, errors }: PlaywrightReport = JSON.parse(stdout);
    return this.resultsBy(({ stem }) => {
      const [spec] = suites.find(suite => suite.file === `${stem}.spec.ts`)?.specs ?? [];
      const [result] = spec?.tests[0]?.results ?? [];
      return result?.status === 'passed' ? null : JSON.stringify(result?.errors ?? errors, null, 2);
    });
  }

  async underPytest(): Promise<Results> {
    const chosen = this.recordings.filter(({ flow }) => flow.inPython);
    const files: Record<string, string> = {};
    for (const { stem } of chosen) files[`test_${stem}.py`] = await this.export(stem, 'python');
    const failures = await runPytest(files, { env: this.env });
    return this.resultsBy(({ stem }) => failures[`test_${stem}.py`] ?? null, chosen);
  }

  private resultsBy(failureOf: (recording: Recording) => string | null, recordings = this.recordings): Results {
    return Object.fromEntries(recordings.map(recording => [recording.flow.name, failureOf(recording)]));
  }

  /** Gives its output whether or not it fails. A whole run may outlast what `runCommand` allows. */
  private execute(program: string, args: string[], cwd = this.project): Promise<Output> {
    const options = { cwd, env: { ...process.env, ...this.env }, maxBuffer: Infinity, timeout: HANG_MS };
    return promisify(execFile)(program, args, options).catch((failed: Output) => failed);
  }

  private async export(stem: string, to: string): Promise<string> {
    const { stdout, stderr } = await this.execute(BINARY, ['export', `tests/${stem}.md`, '--to', to]);
    assert.ok(stdout, stderr);
    return stdout;
  }
}
