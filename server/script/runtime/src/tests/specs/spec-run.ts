// One attempt at a spec's test: its time limits, its steps, and its halts for the host to look at the page.
import type { Id } from '../../contract';
import { entry } from '../../core/entry-state';
import { failure, messageOf, withCode } from '../../core/errors';
import { toFailure } from '../../core/failure';
import { expireWaits, hasPendingCalls, type Site } from '../../core/host';
import { native } from '../../core/native';
import type { Supervisor } from '../../core/supervisor';
import { clearTimeout, setImmediate, setInterval, type Timer } from '../../core/timers';
import type { TestError, TestProgress } from '../contract';
import type { FixtureTable, Test } from '../suite';
import { Skip } from '../test-info';
import { TestRun, type Phase, type Piece } from '../test-run';
import type { FullConfig, FullProject } from './config';
import { placesOf } from './spec-file';
import { SpecInfo, type TestJob } from './spec-info';
import { StepLog } from './step-log';
import { TimeLimit, timeoutMessage } from './time-limit';
import { CONTEXT_OPTIONS, contextOptionsOf, WORKER_OPTIONS } from './use-options';

/** How long the calls that ran out with their test get to come back with their logs. */
const CALL_LOG_GRACE_MS = 3000;
const GRACE_POLL_MS = 10;

export type Halt = Extract<TestProgress, { state: 'halted' }>;

export function toTestError(error: unknown): TestError {
  return { ...toFailure(error), stack: placesOf(error) };
}

/** A rejection counts as unhandled only once the job queue is empty. */
function letRejectionsSurface(): Promise<void> {
  return new Promise(resolve => setImmediate(resolve));
}

/** `cutOff` is what the code threw as its time ran out, which tells what it was waiting for. */
function timeoutError(message: string, cutOff: unknown): Error {
  if (!(cutOff instanceof Error)) return Object.assign(failure('TIMEOUT', message), { stack: '' });
  const reason = messageOf(cutOff).replace(/Timeout \d+ms exceeded/, /^.*?exceeded/.exec(message)?.[0] ?? '$&');
  const error = Object.assign(new Error(`${message}\n\n${reason}`), { stack: cutOff.stack });
  return withCode(error, 'TIMEOUT', toFailure(cutOff).details);
}

export class SpecRun extends TestRun implements Supervisor {
  declare readonly info: SpecInfo;
  readonly expect: Supervisor['expect'];
  phase: Phase = 'test';
  hasClosedContext = false;

  readonly #log = new StepLog();
  readonly #testLimit: TimeLimit;
  #phaseLimit: TimeLimit;
  /** The piece of the user's code that is being waited for. */
  #current: { limit: TimeLimit; stop(error: unknown): void } | undefined;
  #hasHalted = false;

  /** `halt` tells the host, and resolves when the test may go on. */
  constructor(
    test: Test,
    private readonly job: TestJob,
    config: FullConfig,
    project: FullProject,
    private readonly halt: (at: Halt) => Promise<void>,
  ) {
    super(test, new SpecInfo(test, job, config, project, timeout => this.#setTimeout(timeout)));
    this.expect = { timeout: project.expectTimeout, toPass: project.toPass };
    this.#phaseLimit = this.#testLimit = new TimeLimit(this.info.timeout);
  }

  override attach(): void {
    super.attach();
    entry.supervisor = this;
  }

  override detach(): void {
    super.detach();
    entry.supervisor = undefined;
  }

  override get workerInfo(): object {
    const { config, project, workerIndex, parallelIndex } = this.info;
    return { config, project, workerIndex, parallelIndex };
  }

  /** The built-in options that the config or the test has set. */
  use(): FixtureTable {
    const names = ['contextOptions', ...Object.keys(CONTEXT_OPTIONS), ...Object.keys(WORKER_OPTIONS)];
    return Object.fromEntries(names.map(name => [name, this.fixtures?.option(name)]));
  }

  contextOptions(): FixtureTable {
    return contextOptionsOf(this.use());
  }

  override enter(phase: Phase): void {
    this.phase = phase;
    const { timeout, project } = this.info;
    const longer = timeout && project.timeout && Math.max(timeout, project.timeout);
    this.#phaseLimit =
      phase === 'test' ? this.#testLimit : new TimeLimit(phase === 'cleanUp' ? longer : project.timeout);
  }

  #setTimeout(timeout: number): void {
    const limit = this.#current?.limit ?? this.#testLimit;
    limit.change(timeout);
    if (limit === this.#testLimit) this.info.timeout = timeout;
  }

  timeLeft(): number {
    return this.#current?.limit.left ?? Infinity;
  }

  beginCall({ title = '' }: Site, params: unknown): (failed: boolean) => void {
    this.#log.noteCall(params);
    return this.#log.begin(title);
  }

  override step<T>(title: string, work: () => Promise<T>): Promise<T> {
    return this.#log.nest(title, work);
  }

  override async perform<T>(piece: Piece, work: () => T | Promise<T>): Promise<T> {
    const { hook, fixture } = piece;
    const own = fixture?.timeout ?? (fixture?.isForWorker ? this.info.project.timeout : undefined);
    // What follows a timeout is clean-up, and gets time of its own.
    if (this.#phaseLimit.left === 0 && this.info.status === 'timedOut')
      this.#phaseLimit = new TimeLimit(this.info.project.timeout);
    const limit = own === undefined ? this.#phaseLimit : new TimeLimit(own);
    const limited = () => this.#within(limit, () => timeoutMessage(piece, limit.ms, own !== undefined), work);
    try {
      return await (hook ? this.#log.nest(hook.title, limited) : limited());
    } finally {
      this.#log.unwind();
    }
  }

  async #within<T>(limit: TimeLimit, message: () => string, work: () => T | Promise<T>): Promise<T> {
    let grace: Timer | undefined;
    let hasExpired = false;
    try {
      const result = await new Promise<T>((resolve, stop) => {
        this.#current = { limit, stop };
        limit.start(() => {
          hasExpired = true;
          const end = native.now() + CALL_LOG_GRACE_MS;
          grace = setInterval(() => (hasPendingCalls() && native.now() < end) || stop(undefined), GRACE_POLL_MS);
          expireWaits(`Timeout ${limit.ms}ms exceeded.`);
        });
        (async () => work())().then(resolve, stop);
      });
      if (!hasExpired) return result;
    } catch (error) {
      if (!hasExpired && (limit.left > 0 || error instanceof Skip)) throw error;
      this.info.status = 'timedOut';
      throw timeoutError(message(), error);
    } finally {
      limit.suspend();
      clearTimeout(grace);
      this.#current = undefined;
    }
    this.info.status = 'timedOut';
    throw timeoutError(message(), undefined);
  }

  /** A callback has thrown. One that the closing of the test's context cut off is not at fault. */
  interrupt(error: unknown): void {
    if (!this.hasClosedContext) this.unhandled(error);
  }

  unhandled(error: unknown): void {
    // A timeout fails all that was waiting, and is reported once.
    if (this.info.status === 'timedOut' || this.timeLeft() === 0) return;
    if (this.#current && this.phase !== 'cleanUp') this.#current.stop(error);
    else this.note(error);
  }

  override async attempt(work: () => unknown): Promise<boolean> {
    const hasEnded = await super.attempt(work);
    await letRejectionsSurface();
    if (this.errors.length > 0 && this.isFailure && !this.#hasHalted) {
      this.#hasHalted = true;
      const error = toTestError(this.errors[0]);
      await this.halt({ state: 'halted', why: 'failure', page: this.#log.lastPage, stack: error.stack, error });
    }
    return hasEnded;
  }

  override async beforeTearDown(): Promise<void> {
    if (!this.job.haltAtEnd || this.#hasHalted || this.info.status === 'skipped') return;
    await this.halt({ state: 'halted', why: 'end', page: this.#log.lastPage, stack: [] });
  }

  async pause(page: Id): Promise<void> {
    if (!this.job.debug) return;
    const stack = placesOf(new Error());
    const current = this.#current;
    const resume = current?.limit.suspend();
    await this.halt({ state: 'halted', why: 'pause', page, stack });
    if (this.#current === current) resume?.();
  }

  async result(blocked: string[][]): Promise<TestProgress> {
    const attachments = await this.info._encodedAttachments().catch(error => (this.note(error), []));
    const errors =
      this.errors.length > 0
        ? this.errors
        : [Object.assign(new Error('Expected to fail, but passed.'), { stack: this.test.origin.stack })];
    return {
      state: 'finished',
      status: this.isFailure ? 'failed' : this.info.status === 'skipped' ? 'skipped' : 'passed',
      errors: this.isFailure ? errors.map(toTestError) : [],
      steps: this.#log.steps,
      attachments,
      blocked,
    };
  }
}
