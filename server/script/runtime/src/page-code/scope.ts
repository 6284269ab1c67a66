// Runs page code in every document of a page, or of a whole context.
import type { BrowserContext } from '../api/browser-context';
import type { Page } from '../api/page';
import { originOf } from '../core/errors';
import { call, type Site } from '../core/host';
import { decodeResult, type Packed } from './evaluation';

/** A page or a context. */
export interface Scope {
  readonly _context: BrowserContext;
  readonly _page: Page | undefined;
}

export function scopeParams({ _context: context, _page: page }: Scope): { context: number; page?: number } {
  return { context: context._id, page: page?._id };
}

export function isGone(scope: Scope): boolean {
  return (scope._page ?? scope._context).isClosed();
}

/**
 * Gives the results of the frames that answered. One that navigates or detaches meanwhile is passed over: its next
 * document gets what it needs from the init scripts.
 */
export async function runInOpenDocuments(api: string, scope: Scope, packed: Packed): Promise<unknown[]> {
  const frames = (scope._page ? [scope._page] : scope._context.pages()).flatMap(page => page.frames());
  const outcomes = await Promise.allSettled(
    frames.map(frame => call({ api }, 'evaluate', { on: { frame: frame._id }, ...packed })),
  );
  return outcomes.flatMap(outcome => {
    if (outcome.status === 'fulfilled') return [decodeResult(outcome.value)];
    if (originOf(outcome.reason).code !== 'SCRIPT_ERROR') throw outcome.reason;
    return [];
  });
}

export function runInFutureDocuments(site: Site, scope: Scope, { code, arg }: Packed): Promise<number> {
  return call(site, 'addInitScript', { ...scopeParams(scope), code, arg });
}
