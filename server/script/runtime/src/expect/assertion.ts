// What `expect(value)` returns: it runs a matcher, applies `not`, `resolves` and `rejects`, and raises the failure.
import { ApiObject } from '../core/api-object';
import { acted, entry } from '../core/entry-state';
import { messageOf } from '../core/errors';
import { jest } from './load-jest';
import type { Matcher, MatcherContext, MatcherResult } from './matcher';
import { retry, type RetryOptions } from './retry';

export interface Settings {
  message?: string;
  timeout?: number;
  soft?: boolean;
  /** Present for `expect.poll`. */
  poll?: Partial<RetryOptions>;
}

class ExpectError extends Error {
  declare matcherResult: unknown;
}

export class Assertion extends ApiObject {
  constructor(
    readonly _received: unknown,
    readonly _settings: Settings,
    readonly _isNot = false,
    readonly _promise: MatcherContext['promise'] = '',
  ) {
    super();
  }

  get _api(): string {
    return 'expect(...)';
  }

  get not(): Assertion {
    return this.#vary(!this._isNot, this._promise);
  }

  get resolves(): Assertion {
    return this.#vary(this._isNot, 'resolves');
  }

  get rejects(): Assertion {
    return this.#vary(this._isNot, 'rejects');
  }

  #vary(isNot: boolean, promise: MatcherContext['promise']): Assertion {
    return new (this.constructor as typeof Assertion)(this._received, this._settings, isNot, promise);
  }
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

function checkResult(result: unknown): MatcherResult {
  if (typeof (result as MatcherResult | undefined)?.pass === 'boolean') return result as MatcherResult;
  throw new Error(
    'Unexpected return from a matcher function.\nMatcher functions should return an object in the following format:\n' +
      `  {message?: string | function, pass: boolean}\n'${jest().utils.stringify(result)}' was returned`,
  );
}

function wordsOf({ message }: MatcherResult): string {
  return (typeof message === 'function' ? message() : message) ?? 'No message was specified for this matcher.';
}

/** One use of a matcher. */
class Check {
  readonly #context: MatcherContext;

  constructor(
    private readonly assertion: Assertion,
    name: string,
    private readonly matcher: Matcher,
    private readonly args: unknown[],
  ) {
    const { _settings: settings, _isNot: isNot, _promise: promise } = assertion;
    this.#context = {
      name,
      isNot,
      promise,
      timeout: settings.timeout ?? entry.expectTimeout,
      title: settings.message,
    };
  }

  run(): Promise<void> | undefined {
    const { _received: received, _settings: settings, _promise: promise } = this.assertion;
    const result = settings.poll ? this.#poll(settings.poll) : promise ? this.#settle() : this.#match(received);
    if (!isThenable(result)) return this.#conclude(result);
    // By the time it fails, the user's line is no longer on the stack.
    const origin = new Error();
    return Promise.resolve(result).then(settled => this.#conclude(settled, origin));
  }

  #match(received: unknown): unknown {
    return Reflect.apply(this.matcher, this.#context, [received, ...this.args]);
  }

  #failure(message: string): MatcherResult {
    return { pass: this.#context.isNot, message };
  }

  async #settle(): Promise<unknown> {
    const { name, isNot, promise } = this.#context;
    const hint = () => jest().utils.matcherHint(name, 'received', '', { isNot, promise });
    const { _received: received } = this.assertion;
    const subject: unknown = typeof received === 'function' ? received() : received;
    if (!isThenable(subject)) {
      const rule = 'received value must be a promise or a function returning a promise';
      const { matcherErrorMessage, printReceived, printWithType } = jest().utils;
      return this.#failure(matcherErrorMessage(hint(), rule, printWithType('Received', received, printReceived)));
    }
    const [settled] = await Promise.allSettled([subject]);
    const isResolved = settled.status === 'fulfilled';
    const value: unknown = isResolved ? settled.value : settled.reason;
    if (isResolved === (promise === 'resolves')) return this.#match(value);
    const complaint = isResolved ? 'resolved instead of rejected\nResolved' : 'rejected instead of resolved\nRejected';
    return this.#failure(`${hint()}\n\nReceived promise ${complaint} to value: ${jest().utils.printReceived(value)}`);
  }

  async #poll({ timeout = this.#context.timeout, intervals }: Partial<RetryOptions>): Promise<MatcherResult> {
    const { isNot, title } = this.#context;
    const produce = this.assertion._received as () => unknown;
    const attempt = async () => {
      // An error of the function ends the polling. One of the matcher only fails the attempt.
      const value = await produce();
      try {
        const outcome = checkResult(await this.#match(value));
        return outcome.pass === isNot ? { reason: (title ? `${title}\n\n` : '') + wordsOf(outcome) } : undefined;
      } catch (error) {
        return { reason: messageOf(error) };
      }
    };
    const message = await retry(attempt, { timeout, intervals });
    return message === undefined ? { pass: !isNot } : this.#failure(message);
  }

  #conclude(result: unknown, origin?: Error): undefined {
    const { name, isNot, title } = this.#context;
    const outcome = checkResult(result);
    acted();
    if (outcome.pass !== isNot) return;

    const { details, ...facts } = outcome;
    const message = wordsOf(outcome);
    const error = new ExpectError(title ? `${title}\n\n${message}` : message);
    error.matcherResult = { ...facts, name, message };
    Object.defineProperty(error, 'details', { value: details });
    if (origin) error.stack = origin.stack;
    if (!this.assertion._settings.soft) throw error;
    entry.softFailures.push(error);
  }
}

/** `canPoll` is false for a matcher that does its own retrying. */
export function addMatcher(type: typeof Assertion, name: string, matcher: Matcher, canPoll: boolean): void {
  function method(this: Assertion, ...args: unknown[]): Promise<void> | undefined {
    if (this._settings.poll && (this._promise || !canPoll))
      throw new Error(`\`expect.poll()\` does not support "${this._promise || name}" matcher.`);
    return new Check(this, name, matcher, args).run();
  }
  Object.defineProperty(type.prototype, name, { value: method, writable: true, configurable: true });
}
