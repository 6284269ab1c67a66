// The request, response or URL that a call waits for.

import { types } from 'node:util';
import type { ExpectedText } from './code';
import type { Awaited, AwaitedKind } from './generated';
import type { Params } from './internals';

function awaitedBy(kind: AwaitedKind, pattern?: unknown): Awaited {
  if (types.isRegExp(pattern)) return { kind, pattern: pattern.source, isRegex: true };
  return { kind, pattern: typeof pattern === 'string' ? pattern : undefined, isRegex: false };
}

/** Older clients name the event with its method, as in `page.expect_event(response)`. */
export function awaitedByEvent(event: unknown): Awaited | undefined {
  const name = String(event).replace(/^.*\((\w+)\)$/, '$1');
  return name === 'request' || name === 'response' ? awaitedBy(name) : undefined;
}

/** From a call of the JavaScript API. */
export function awaitedByCall(method: string, argument: unknown): Awaited | undefined {
  switch (method) {
    case 'waitForRequest':
      return awaitedBy('request', argument);
    case 'waitForResponse':
      return awaitedBy('response', argument);
    case 'waitForURL':
      return awaitedBy('url', argument);
    case 'waitForNavigation':
      return awaitedBy('url', Object(argument).url);
    case 'waitForEvent':
      return awaitedByEvent(argument);
    default:
      return undefined;
  }
}

/** From the message of `toHaveURL`. With `not`, its pattern is what the page must leave. */
export function awaitedByAssertion({ expression, expectedText, isNot }: Params): Awaited | undefined {
  if (expression !== 'to.have.url') return undefined;
  if (isNot) return awaitedBy('url');
  const [{ string, regexSource } = {}] = (expectedText ?? []) as ExpectedText[];
  return { kind: 'url', pattern: string ?? regexSource, isRegex: regexSource !== undefined };
}

/** From the first line of a wait's log, which is all that a client in another language says of it. */
export function awaitedByLog(line: string): Awaited | undefined {
  if (line.startsWith('waiting for navigation')) {
    // Older clients print a regular expression or a predicate in the place of a glob.
    const [, glob] = /^waiting for navigation to "(?!re\.compile\(|<)(.*)" until /.exec(line) ?? [];
    return awaitedBy('url', glob);
  }
  const [, kind, glob, source] = /^waiting for (request|response) (?:"(.*)"|\/(.*)\/[ims]*)$/.exec(line) ?? [];
  const pattern = glob ?? source;
  // A long one is cut short, and what is left would match other URLs.
  if (pattern === undefined || pattern.includes('…')) return undefined;
  return { kind: kind as AwaitedKind, pattern, isRegex: source !== undefined };
}
