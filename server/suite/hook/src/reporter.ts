// A reporter of Playwright Test's that sends each result to Footlight as it comes.

import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type * as api from '@playwright/test/reporter';
import { toFailure } from './failure';
import type { ListedTest, RunErrorKind, TestError, TestStatus, TestStep } from './generated';
import { notify, request, settings } from './link';
import { markdownOf } from './markdown';
import { reportEnvironment } from './secrets';
import { isUsersOwn, parseStack } from './stack';

const MAX_STEPS = 1000;

function errorOf({ message, value, location, stack }: api.TestError): TestError {
  const place = location && isUsersOwn(location) && existsSync(location.file) ? location : parseStack(stack)[0];
  return { ...toFailure(message ?? value ?? ''), place };
}

/** Playwright's own set-up is left out, unless it has failed. */
function stepsOf(steps: api.TestStep[], depth: number): TestStep[] {
  return steps.flatMap(step => {
    const inner = stepsOf(step.steps, depth + 1);
    if (inner.length === 0 && !step.error && !(step.location && isUsersOwn(step.location))) return [];
    const title = [step.title, Object(step).subtitle].filter(Boolean).join(' ');
    return [{ title, depth, durationMs: Math.max(step.duration, 0), failed: step.error !== undefined }, ...inner];
  });
}

function statusOf({ expectedStatus }: api.TestCase, { status }: api.TestResult): TestStatus {
  // One that nobody has asked to skip did not get its turn.
  if (status === 'skipped') return expectedStatus === 'skipped' ? 'skipped' : 'interrupted';
  if (status === 'interrupted') return status;
  return status === expectedStatus ? 'passed' : 'failed';
}

/** So that Playwright's own reports name a Markdown test's file, and not the spec that stands for it. */
function moveTest(test: api.TestCase, file: string, root: string): void {
  test.location = { file, line: 1, column: 1 };
  Object.assign(test.parent, { title: relative(root, file), location: { file, line: 0, column: 0 } });
}

/** Playwright gives these two no type, and no place. */
function kindOf({ message = '', location }: api.TestError): RunErrorKind | undefined {
  const text = location ? '' : stripVTControlCharacters(message);
  if (/^(Error: )?No tests found/.test(text)) return 'noTests';
  return text.startsWith('Testing stopped early after') ? 'maxFailures' : undefined;
}

export class Reporter implements api.Reporter {
  /** A secret is masked only if it is whole, so output is sent by the line. */
  readonly #unfinished = new Map<string, string>();
  #isQuiet = false;

  printsToStdio(): boolean {
    return settings.ownsTerminal;
  }

  onBegin(config: api.FullConfig, suite: api.Suite): void {
    // `globalSetup` may have added to it.
    void reportEnvironment();
    this.#isQuiet = config.quiet;
    const listed = (test: api.TestCase): ListedTest => {
      const [, project = '', , ...titles] = test.titlePath();
      const { file, line } = test.location;
      const markdown = markdownOf(file);
      if (markdown) moveTest(test, markdown.path, config.rootDir);
      return { id: test.id, titles, file, line, project, markdown: markdown?.index };
    };
    notify('runBegan', {
      tests: suite.allTests().map(listed),
      workers: config.metadata.actualWorkers ?? config.workers,
    });
  }

  #write(chunk: string | Buffer, test: string | undefined, isError: boolean): void {
    if (!settings.ownsTerminal || this.#isQuiet) return;
    if (test === undefined) void reportEnvironment();
    const key = `${test} ${isError}`;
    const lines = ((this.#unfinished.get(key) ?? '') + chunk.toString()).split('\n');
    this.#unfinished.set(key, lines.pop() ?? '');
    if (lines.length > 0) notify('output', { test, text: stripVTControlCharacters(lines.join('\n')), isError });
  }

  #flush(test: string | undefined): void {
    for (const isError of [false, true]) {
      if (this.#unfinished.get(`${test} ${isError}`)) this.#write('\n', test, isError);
      this.#unfinished.delete(`${test} ${isError}`);
    }
  }

  onStdOut(chunk: string | Buffer, test?: api.TestCase): void {
    this.#write(chunk, test?.id, false);
  }

  onStdErr(chunk: string | Buffer, test?: api.TestCase): void {
    this.#write(chunk, test?.id, true);
  }

  onTestEnd(test: api.TestCase, result: api.TestResult): void {
    this.#flush(test.id);
    const status = statusOf(test, result);
    const errors = result.errors.length > 0 ? result.errors : [{ message: 'Expected to fail, but passed.' }];
    const attachments = result.attachments.filter(({ name }) => settings.keepsScreenshots && !name.startsWith('_'));
    notify('testEnded', {
      id: test.id,
      retry: result.retry,
      status,
      durationMs: result.duration,
      errors: status === 'failed' ? errors.map(errorOf) : [],
      steps: settings.keepsScreenshots ? stepsOf(result.steps, 0).slice(-MAX_STEPS) : [],
      attachments: attachments.map(({ body, ...attachment }) => ({ ...attachment, base64: body?.toString('base64') })),
    });
  }

  onError(error: api.TestError): void {
    void reportEnvironment();
    notify('runError', { ...errorOf(error), kind: kindOf(error) });
  }

  async onEnd({ status }: api.FullResult): Promise<void> {
    this.#flush(undefined);
    await request('runEnded', { status });
  }
}
