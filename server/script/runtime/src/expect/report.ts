// Words the verdict of one generic matcher, or its misuse.
import type { MatcherContext, MatcherResult } from './matcher';
import { matcherErrorMessage, matcherHint, printWithType } from './wording';

export class Report {
  /** `argument` and `comment` are as in `toBe(expected) // Object.is equality`. */
  constructor(
    private readonly context: MatcherContext,
    private readonly argument = 'expected',
    private readonly comment?: string,
  ) {}

  /** Goes before the expected value. */
  get not(): string {
    return this.context.isNot ? 'not ' : '';
  }

  get #hint(): string {
    const { name, isNot, promise } = this.context;
    return matcherHint(name, 'received', this.argument, { isNot, promise, comment: this.comment });
  }

  verdict(pass: boolean, explain: () => string): MatcherResult {
    return { pass, message: () => `${this.#hint}\n\n${explain()}` };
  }

  /** `rule` continues "expected …" or "received …". */
  misuse(side: 'Expected' | 'Received', value: unknown, rule: string, ErrorClass = Error): Error {
    return new ErrorClass(matcherErrorMessage(this.#hint, `${side.toLowerCase()} ${rule}`, printWithType(side, value)));
  }

  refuseArgument(value: unknown): void {
    if (value === undefined) return;
    const rule = 'this matcher must not have an expected argument';
    throw new Error(matcherErrorMessage(this.#hint, rule, printWithType('Expected', value)));
  }
}
