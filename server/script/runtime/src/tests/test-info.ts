// What a running test knows about itself: Playwright's TestInfo.
import { addUnsupportedMembers } from '../api/unsupported';
import { native } from '../core/native';
import type { Details } from './suite';

/** Thrown to end a test that turns out to be skipped. */
export class Skip extends Error {}

export class TestInfo {
  readonly title: string;
  readonly annotations: unknown[];
  readonly attachments: unknown[] = [];
  readonly errors: unknown[] = [];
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
  readonly #tags: string[];

  constructor(
    readonly titlePath: string[],
    details: Details[] = [],
  ) {
    this.#tags = details.flatMap(({ tag }) => tag ?? []);
    this.annotations = details.flatMap(({ annotation }) => annotation ?? []);
    this.title = titlePath.at(-1) ?? '';
    addUnsupportedMembers('testInfo', this);
  }

  get duration(): number {
    return Math.round(native.now() - this.#start);
  }

  get tags(): string[] {
    return [...this.titlePath.flatMap(title => title.match(/@\S+/g) ?? []), ...this.#tags];
  }

  get error(): unknown {
    return this.errors[0];
  }

  skip(...args: unknown[]): void {
    if (args.length === 0 || args[0]) throw new Skip();
  }

  fixme(...args: unknown[]): void {
    this.skip(...args);
  }

  fail(...args: unknown[]): void {
    if (args.length === 0 || args[0]) this.expectedStatus = 'failed';
  }

  slow(): void {
    this.timeout *= 3;
  }

  setTimeout(timeout: number): void {
    this.timeout = timeout;
  }
}
