// Words the failure of a call, which is held before Playwright's client has worded it.

import { stripVTControlCharacters } from 'node:util';
import { decode, literal, matcherOf, selectorOf } from './code';
import type { ErrorCode, Failure } from './generated';
import type { Message, Params, Reply } from './internals';

function codeOf(message: string): ErrorCode {
  const [headline = ''] = message.split('\n');
  if (message.includes('strict mode violation')) return 'STRICT_MODE_VIOLATION';
  if (/expect\(|^AssertionError/.test(headline)) return 'ASSERTION_FAILED';
  return /timeout.* exceeded/i.test(headline) ? 'TIMEOUT' : 'SCRIPT_ERROR';
}

export function toFailure(text: string): Failure {
  const message = stripVTControlCharacters(text).trimEnd();
  return { code: codeOf(message), message, details: {} };
}

export function withLog(text: string, log: string[]): string {
  const lines = log.map(line => line.replace(/^(?!\s*- |\s*\d+ × )\s*/, '  - '));
  return lines.length > 0 ? `${text}\nCall log:\n${lines.join('\n')}` : text;
}

/** Newer versions answer an assertion that has failed with an error, and older ones with a result. */
function assertionFailure(params: Params, { result, error, errorDetails, log }: Reply): string | undefined {
  if (!error && result?.matches !== Boolean(params.isNot)) return undefined;
  const { name, expected } = matcherOf(params);
  const received = error ? decode(Object(errorDetails?.received).value) : decode(result?.received);
  const cause =
    errorDetails?.customErrorMessage ?? result?.errorMessage ?? (errorDetails ? undefined : error?.error?.message);
  const not = params.isNot ? 'not' : '';
  const lines = [
    `expect(${selectorOf(params) === undefined ? 'page' : 'locator'}).${not && 'not.'}${name}() failed`,
    expected === undefined || name === 'toBeChecked' ? '' : `Expected: ${not && 'not '}${literal(expected)}`,
    received === undefined ? '' : `Received: ${literal(received)}`,
    String(cause ?? ''),
  ];
  return withLog(lines.filter(Boolean).join('\n'), log ?? (result?.log as string[] | undefined) ?? []);
}

/** `api` is such as `locator.click`. */
export function failureOf(api: string, { method, params = {} }: Message, reply: Reply): Failure | undefined {
  const actionFailure = reply.error && withLog(`${api}: ${reply.error.error?.message}`, reply.log ?? []);
  const text = method === 'expect' ? assertionFailure(params, reply) : actionFailure;
  return text === undefined ? undefined : toFailure(text);
}
