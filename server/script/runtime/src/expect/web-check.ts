// Runs a locator or page matcher: in the page's engine if it can judge it, and otherwise here.
import { Locator } from '../api/locator';
import { Page } from '../api/page';
import { ApiObject } from '../core/api-object';
import { messageOf, originOf } from '../core/errors';
import { call, type Site } from '../core/host';
import type { Sent } from '../core/sent';
import { printCall } from '../core/title';
import type { Expectation } from '../generated';
import type { MatcherContext, MatcherResult } from './matcher';
import { abortedFinding, webResult, type Claim, type Finding, type WebOptions } from './web-failure';

export function wrongSubject({ name }: MatcherContext, wanted: string, received: unknown): Error {
  const printed = received instanceof ApiObject ? received._code() : String(received);
  return new Error(`${name} can be only used with ${wanted}, was called with ${printed}`);
}

export function asLocator(context: MatcherContext, received: unknown): Locator {
  if (received instanceof Locator) return received;
  throw wrongSubject(context, 'Locator object', received);
}

export function asPage(context: MatcherContext, received: unknown): Page {
  if (received instanceof Page) return received;
  throw wrongSubject(context, 'Page object', received);
}

/** One use of a matcher. `given` holds its arguments, for the call log. */
export interface WebCheck extends Omit<Claim, 'locator'> {
  subject: Locator | Page;
  given: unknown[];
  options: WebOptions | undefined;
}

/** Trouble with the selector or the page fails the assertion. Trouble with the session stays what it is. */
const FAILS_ASSERTION = ['INVALID_SELECTOR', 'STRICT_MODE_VIOLATION', 'SCRIPT_ERROR'];

/** Splits a host error into its reason and its call log. */
export function findingOf(error: unknown): Finding {
  const { code } = originOf(error);
  if (code !== 'TIMEOUT' && !FAILS_ASSERTION.includes(code)) throw error;
  const [head = '', log = ''] = messageOf(error).split('\nCall log:\n');
  const reason = head.replace(/^expect\.\w+: (Error: )?/, '');
  const lines = log.split('\n').filter(Boolean);
  return code === 'TIMEOUT'
    ? { holds: false, timedOut: true, log: lines }
    : { holds: false, error: reason, log: lines };
}

export async function runCheck(
  context: MatcherContext,
  check: WebCheck,
  look: (site: Site) => Promise<Finding>,
): Promise<MatcherResult> {
  const { subject, given, options } = check;
  const { timeout = context.timeout, signal } = options ?? {};
  if (typeof timeout !== 'number')
    throw new Error(`Expect "${context.name}": timeout: expected float, got ${typeof timeout}`);
  const title = printCall(`expect(${subject._code()}).${context.isNot ? 'not.' : ''}${context.name}`, given);
  let finding: Finding;
  try {
    finding = await look({ api: `expect.${context.name}`, title, timeout, signal });
  } catch (error) {
    finding = signal?.aborted ? abortedFinding(signal) : findingOf(error);
  }
  return webResult(context, { ...check, locator: subject instanceof Locator ? subject : undefined }, finding, timeout);
}

export type Question = Omit<Sent<Expectation>, 'matcher' | 'not'>;

export async function askEngine(
  context: MatcherContext,
  site: Site,
  subject: Locator | Page,
  question: Question,
): Promise<Finding> {
  const target =
    subject instanceof Locator ? subject._target : { frame: subject.mainFrame()._id, steps: [], strict: false };
  const expectation = { matcher: context.name, not: context.isNot, ...question };
  const { pass, error, ...rest } = await call(site, 'expect', { target, expectation });
  return { ...rest, holds: pass, error: error?.replace(/^Error: /, '') };
}

export function checkInEngine(context: MatcherContext, check: WebCheck, question: Question): Promise<MatcherResult> {
  return runCheck(context, check, site => askEngine(context, site, check.subject, question));
}

/** A string, a pattern or a list of them, as the engine takes it. */
export function toWire(expected: unknown): unknown {
  if (Array.isArray(expected)) return expected.map(item => (item instanceof RegExp ? toWire(item) : String(item)));
  return expected instanceof RegExp ? { regex: expected.source, flags: expected.flags } : expected;
}
