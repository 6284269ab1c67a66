// What a running test knows about itself: Playwright's TestInfo, as far as a pasted test has it.
import { addUnsupportedMembers } from '../api/unsupported';
import { native } from '../core/native';
import { inspect } from '../globals/inspect';
import { tagsOf, titlesOf, type Mark, type Modifier, type Test } from './suite';

/** Thrown to end a test or a step that turns out to be skipped. */
export class Skip extends Error {}

/** Reads `()`, `(description)` and `(condition, description)`. Gives nothing if the condition does not hold. */
export function toMark(type: Modifier, args: unknown[]): Mark | undefined {
  if (typeof args[0] === 'function') {
    throw new Error(`test.${type}() with a function can only be called inside describe block`);
  }
  if (args.length > 0 && !args[0]) return undefined;
  const description = args.findLast(argument => typeof argument === 'string');
  return description === undefined ? { type } : { type, description };
}

/** Playwright's TestInfoError: plain data, which a hook can send on as JSON. */
interface InfoError {
  message?: string;
  stack?: string;
  cause?: InfoError;
  value?: string;
}

export function toInfoError(error: unknown, seen: unknown[] = []): InfoError {
  if (!(error instanceof Error)) return { value: inspect(error) };
  const message = `${error.name}: ${error.message}`;
  const described = { message, stack: `${message}\n${error.stack ?? ''}`.trimEnd() };
  const chain = [...seen, error];
  if (error.cause === undefined || chain.includes(error.cause)) return described;
  return { ...described, cause: toInfoError(error.cause, chain) };
}

export class TestInfo {
  readonly title: string;
  readonly titlePath: string[];
  readonly tags: string[];
  readonly annotations: unknown[];
  readonly attachments: unknown[] = [];
  readonly errors: InfoError[] = [];
  readonly project = { name: 'chromium', use: {} };
  readonly retry = 0;
  readonly repeatEachIndex = 0;
  readonly workerIndex = 0;
  readonly parallelIndex = 0;
  /** A pasted test has no time limit as a whole. Each call in it has its own. */
  timeout = 0;
  status = 'passed';
  expectedStatus = 'passed';

  readonly #start = native.now();
  #isSlow = false;

  static {
    addUnsupportedMembers('testInfo', this.prototype);
  }

  constructor(test: Test) {
    this.title = test.title;
    this.titlePath = titlesOf(test);
    this.tags = tagsOf(test);
    this.annotations = [...test.path, test].flatMap(({ details }) => details.annotation ?? []);
  }

  get duration(): number {
    return Math.round(native.now() - this.#start);
  }

  get error(): InfoError | undefined {
    return this.errors[0];
  }

  /** Throws `Skip` for a mark that skips. */
  _apply(mark: Mark | undefined): void {
    if (!mark || mark.type === 'only') return;
    this.annotations.push(mark);
    if (mark.type === 'fail') this.expectedStatus = 'failed';
    else if (mark.type !== 'slow') throw new Skip();
    else if (!this.#isSlow) this.setTimeout(this.timeout * 3);
    this.#isSlow ||= mark.type === 'slow';
  }

  skip(...args: unknown[]): void {
    this._apply(toMark('skip', args));
  }

  fixme(...args: unknown[]): void {
    this._apply(toMark('fixme', args));
  }

  fail(...args: unknown[]): void {
    this._apply(toMark('fail', args));
  }

  slow(...args: unknown[]): void {
    this._apply(toMark('slow', args));
  }

  setTimeout(timeout: number): void {
    this.timeout = timeout;
  }
}
