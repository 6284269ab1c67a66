// The aria snapshot that a failed assertion carries in its `matcherResult`.
import { Locator } from '../api/locator';
import type { Page } from '../api/page';
import { call } from '../core/host';
import type { Target } from '../generated';

const SITE = { api: 'expect', timeout: 500 };
/** A larger snapshot would keep the page busy, and the explanation of the failure waiting. */
const MAX_ELEMENTS = 5000;
const SHOWS_CONTENT = ['toHaveText', 'toContainText'];

/** Of the element if it is visible, and otherwise of the page. A page that is busy or gone gives none. */
export async function failureSnapshot(matcher: string, subject: Locator | Page): Promise<string | undefined> {
  try {
    const isShown =
      subject instanceof Locator && (await call(SITE, 'is', { target: subject._target, state: 'visible' }));
    const target = isShown ? subject._target : { frame: subject._frame._id, steps: [], strict: false };
    const inside: Target = { ...target, steps: [...target.steps, { kind: 'selector', selector: '*' }] };
    if ((await call(SITE, 'count', { target: inside })) > MAX_ELEMENTS) return undefined;
    const depth = isShown && !SHOWS_CONTENT.includes(matcher) ? 1 : undefined;
    return String(await call(SITE, 'ariaSnapshot', { target, json: false, depth }));
  } catch {
    return undefined;
  }
}
