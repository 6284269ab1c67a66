// Runs a locator or page matcher: in the page's engine if it can judge it, and otherwise here.
import { Locator } from '../api/locator';
import { Page } from '../api/page';
import { previewOf } from '../api/preview';
import { ApiObject } from '../core/api-object';
import { messageOf, originOf } from '../core/errors';
import { call, type Site } from '../core/host';
import type { Sent } from '../core/sent';
import { printCall } from '../core/title';
import type { Expectation, Target } from '../generated';
import { inspect } from '../globals/inspect';
import { failureSnapshot } from './failure-snapshot';
import type { MatcherContext, MatcherResult } from './matcher';
import { titleOf, webResult, type Claim, type Finding, type WebOptions } from './web-failure';

export function wrongSubject({ name }: MatcherContext, wanted: string, received: unknown): Error {
  return new Error(`${name} can be only used with ${wanted}, was called with ${printSubject(received)}`);
}

/** Playwright would list the insides of one of its own objects, over hundreds of lines. */
function printSubject(subject: unknown): string {
  if (subject instanceof ApiObject) return subject._code();
  if (typeof subject !== 'object' || subject === null) return String(subject);
  return `${subject.constructor?.name} ${inspect(subject)}`;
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

type Look = (site: Site) => Promise<Finding>;

/** What the aborted call had seen is lost with it, so the page gets one more look. */
async function lookAfterAbort(api: string, look: Look, reason: unknown): Promise<Finding> {
  const { log = [], ...finding } = await look({ api, timeout: 1 }).catch(findingOf);
  if (finding.holds) return { holds: false, error: `The assertion was aborted: ${messageOf(reason)}` };
  return { ...finding, timedOut: false, log: [...log, `  - operation was aborted: ${messageOf(reason)}`] };
}

/** An assertion on many elements has none, and neither has one whose message shows a snapshot already. */
function carriesSnapshot({ name }: MatcherContext, { expected, form }: WebCheck): boolean {
  if (name === 'toHaveValues' || name === 'toHaveJSProperty') return true;
  return form !== 'predicate' && name !== 'toHaveCount' && name !== 'toMatchAriaSnapshot' && !Array.isArray(expected);
}

export async function runCheck(context: MatcherContext, check: WebCheck, look: Look): Promise<MatcherResult> {
  const { subject, given, options } = check;
  const { timeout = context.timeout, signal } = options ?? {};
  if (typeof timeout !== 'number')
    throw new Error(`${titleOf(context)}: timeout: expected float, got ${typeof timeout}`);
  const title = printCall(`expect(${subject._code()}).${context.isNot ? 'not.' : ''}${context.name}`, given);
  const api = `expect.${context.name}`;
  let finding: Finding;
  if (signal?.aborted) finding = { holds: false, error: `The assertion was aborted: ${messageOf(signal.reason)}` };
  else {
    try {
      finding = await look({ api, title, timeout, signal });
    } catch (error) {
      finding = signal?.aborted ? await lookAfterAbort(api, look, signal.reason) : findingOf(error);
    }
  }
  if (finding.timedOut && carriesSnapshot(context, check))
    finding.ariaSnapshot = await failureSnapshot(context.name, subject);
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

/** The lines that the engine logs of an attempt, for a matcher that is judged here. */
export async function attemptLog(element: Target, received: unknown): Promise<string[]> {
  const preview = await previewOf({ element });
  const lines = preview === undefined ? [] : [`locator resolved to ${preview}`];
  if (!Array.isArray(received)) lines.push(`unexpected value "${String(received)}"`);
  return lines.map(line => `    - ${line}`);
}

/** A string, a pattern or a list of them, as the engine takes it. */
export function toWire(expected: unknown): unknown {
  if (Array.isArray(expected)) return expected.map(item => (item instanceof RegExp ? toWire(item) : String(item)));
  return expected instanceof RegExp ? { regex: expected.source, flags: expected.flags } : expected;
}
