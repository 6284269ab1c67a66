// `toHaveJSProperty`. The engine's isolated world cannot see a page's own properties, so this polls from outside.
import { call, wait, type Site } from '../core/host';
import { sleep } from '../core/timers';
import { AbortController } from '../globals/abort';
import { decodeResult, packArgument, packBuiltin } from '../page-code/evaluation';
import type { MatcherContext, MatcherResult } from './matcher';
import { matchWithJest } from './value-matchers';
import { asLocator, attemptLog, findingOf, runCheck } from './web-check';
import type { Finding, WebOptions } from './web-failure';

const POLL_INTERVAL_MS = 20;
const LATE_LOOK_MS = 1000;
/** A read that a navigation cut short is worth another try. */
const INTERRUPTED = /context was destroyed|not attached/;

export function toHaveJSProperty(
  this: MatcherContext,
  received: unknown,
  name: string,
  expected: unknown,
  options?: WebOptions,
): Promise<MatcherResult> {
  const subject = asLocator(this, received);
  const read = { on: { element: subject._target }, ...packBuiltin('js-property', String(name).split('.')) };
  // As the page would see it: an instance of a class is a plain object there.
  const wanted = decodeResult(JSON.stringify(packArgument(expected).arg));
  let latest: Finding | undefined;

  const isWanted = (value: unknown) =>
    typeof wanted === 'object' && wanted !== null
      ? matchWithJest('toStrictEqual', this, [value, wanted]).pass
      : Object.is(value, wanted);

  const look = async (site: Site): Promise<Finding> => {
    const property = decodeResult(await call(site, 'evaluate', read)) as { value: unknown } | undefined;
    const matches = property !== undefined && isWanted(property.value);
    return { holds: matches !== this.isNot, received: property?.value };
  };

  const poll = async (site: Site): Promise<Finding> => {
    for (;;) {
      try {
        latest = await look(site);
        if (latest.holds) return latest;
      } catch (error) {
        if (!INTERRUPTED.test(String(error))) throw error;
      }
      await sleep(POLL_INTERVAL_MS);
    }
  };

  /** However short the timeout, an element that is there gets one look. */
  const lateLook = async (api: string): Promise<Finding | undefined> => {
    const site = { api, timeout: LATE_LOOK_MS };
    return (await call(site, 'count', { target: subject._target })) ? look(site) : undefined;
  };

  const given = [name, expected, options];
  return runCheck(this, { subject, given, options, args: 'expected', expected, form: 'value' }, async site => {
    try {
      const log = [`waiting for ${subject._summary()}`];
      return await wait<Finding>(site, { page: subject.page()._id, log }, (resolve, reject) => {
        const polling = new AbortController();
        poll({ api: site.api, signal: polling.signal }).then(resolve, reject);
        return () => polling.abort();
      });
    } catch (error) {
      if (site.signal?.aborted) throw error;
      const finding = findingOf(error);
      if (finding.timedOut) latest ??= await lateLook(site.api).catch(() => undefined);
      if (finding.timedOut && latest) finding.log?.push(...(await attemptLog(subject._target, latest.received)));
      return { ...finding, ...latest };
    }
  });
}
