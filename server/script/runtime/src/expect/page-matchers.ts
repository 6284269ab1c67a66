// The matchers of a page and of an API response.
import { APIResponse } from '../api/api-response';
import type { Page } from '../api/page';
import { onHost, wait, type Site } from '../core/host';
import { awaitedBy } from '../core/url-match';
import type { Awaited } from '../generated';
import { URL } from '../globals/url';
import { jest } from './load-jest';
import type { Matchers } from './matcher';
import {
  asPage,
  attemptLog,
  checkInEngine,
  findingOf,
  runCheck,
  toWire,
  wrongSubject,
  type WebCheck,
} from './web-check';
import { checkIsText, type Finding, type WebOptions } from './web-failure';

const TEXTUAL_TYPE = /^text\/|^application\/(.*[+-])?(json|xml|javascript|ecmascript|graphql|urlencoded)|^image\/svg/;

const urlWatchers = new Set<() => void>();
let isSubscribed = false;

/** Subscribes on first use, which is after the frames have, so that their URLs are current. */
function watchNavigations(watcher: () => void): () => void {
  if (!isSubscribed) onHost('frameNavigated', () => urlWatchers.forEach(notify => notify()));
  isSubscribed = true;
  urlWatchers.add(watcher);
  return () => urlWatchers.delete(watcher);
}

/** Unlike that of `waitForURL`, a string here is no glob. */
function urlTest(expected: unknown, ignoreCase: boolean | undefined): (url: string) => boolean {
  if (typeof expected === 'string') {
    const fold = (url: string) => (ignoreCase ? url.toLowerCase() : url);
    return url => fold(url) === fold(expected);
  }
  if (expected instanceof RegExp) {
    const flags = expected.flags.replace('i', '') + ((ignoreCase ?? expected.ignoreCase) ? 'i' : '');
    const pattern = new RegExp(expected, flags);
    return url => url.search(pattern) >= 0;
  }
  if (typeof expected === 'function') return url => Boolean(expected(new URL(url)));
  return url => (expected as { test(url: string): boolean }).test(url);
}

async function waitForUrl(site: Site, page: Page, awaited: Awaited, holds: (url: string) => boolean): Promise<Finding> {
  try {
    return await wait<Finding>(site, { page: page._id, log: [], awaited }, (resolve, reject) => {
      const look = () => {
        try {
          if (holds(page.url())) resolve({ holds: true });
        } catch (error) {
          reject(error);
        }
      };
      look();
      return watchNavigations(look);
    });
  } catch (error) {
    if (site.signal?.aborted) throw error;
    const received = page.url();
    return { ...findingOf(error), received, log: await attemptLog(page.locator(':root')._asWritten, received) };
  }
}

export const pageMatchers: Matchers = {
  toHaveTitle(received: unknown, expected: unknown, options?: WebOptions) {
    const subject = asPage(this, received);
    const check: WebCheck = { subject, given: [expected, options], options, args: 'expected', expected, form: 'text' };
    checkIsText(this, check);
    return checkInEngine(this, check, { expected: toWire(expected) });
  },

  toHaveURL(received: unknown, given: unknown, options?: WebOptions & { ignoreCase?: boolean }) {
    const subject = asPage(this, received);
    const { baseURL } = subject._context._settings;
    const expected = typeof given === 'string' ? (URL.parse(given, baseURL)?.href ?? given) : given;
    const check: WebCheck = { subject, given: [given, options], options, args: 'expected', expected, form: 'text' };
    const isPredicate =
      typeof given === 'function' ||
      (typeof given === 'object' && given !== null && 'test' in given && !(given instanceof RegExp));
    if (!isPredicate) checkIsText(this, check);
    const matches = urlTest(expected, options?.ignoreCase);
    return runCheck(this, isPredicate ? { ...check, form: 'predicate' } : check, async site => {
      const awaited = awaitedBy('url', this.isNot ? undefined : expected);
      const finding = await waitForUrl(site, subject, awaited, url => matches(url) !== this.isNot);
      return isPredicate ? { ...finding, log: undefined } : finding;
    });
  },

  toBeOK(response: unknown) {
    if (!(response instanceof APIResponse)) throw wrongSubject(this, 'APIResponse object', response);
    const { isNot, promise } = this;
    const pass = response.ok();
    const isShown = pass === isNot && TEXTUAL_TYPE.test(response.headers()['content-type'] ?? '');
    return (isShown ? response.text() : Promise.resolve(undefined)).then(body => {
      const hint = () => jest().utils.matcherHint('toBeOK', 'response', '', { isNot, promise });
      const text = body === undefined ? '' : `\nResponse text:\n${body.slice(0, 1000)}`;
      return { pass, message: () => `${hint()} failed\n\n\nCall log:\n${response._log.join('\n')}\n${text}` };
    });
  },
};
