// What a matcher is given and what it answers, for ours and for those of `expect.extend`.

export interface MatcherContext {
  /** The matcher's name. */
  name: string;
  isNot: boolean;
  promise: '' | 'resolves' | 'rejects';
  /** The default for a matcher that retries. */
  timeout: number;
  /** The user's own message for the assertion. */
  title?: string;
}

export interface MatcherResult {
  /** Whether the value matches, before `not` is applied. */
  pass: boolean;
  message?: string | (() => string);
  expected?: unknown;
  actual?: unknown;
  log?: string[];
  timeout?: number;
  /** The part of the page that a failed assertion was about. */
  ariaSnapshot?: string;
  /** For the console, such as the locator that failed. */
  details?: Record<string, unknown>;
}

export type Matcher = (
  this: MatcherContext,
  received: never,
  ...args: never[]
) => MatcherResult | Promise<MatcherResult>;

export type Matchers = Record<string, Matcher>;
