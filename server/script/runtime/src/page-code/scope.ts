// Runs page code in every document of a page, or of the whole context.
import type { Page } from '../api/page';
import { pages } from '../api/registry';
import type { Id } from '../contract';
import { originOf } from '../core/errors';
import { call, type Site } from '../core/host';
import { decodeResult, type Packed } from './evaluation';

/** No page stands for the context. */
export type Scope = Page | undefined;

/**
 * Gives the results of the frames that answered. One that navigates or detaches meanwhile is passed over: its next
 * document gets what it needs from the init scripts.
 */
export async function runInOpenDocuments(api: string, scope: Scope, packed: Packed): Promise<unknown[]> {
  const frames = (scope ? [scope] : [...pages.values()]).flatMap(page => page.frames());
  const outcomes = await Promise.allSettled(
    frames.map(frame => call({ api }, 'evaluate', { on: { frame: frame._id }, ...packed })),
  );
  return outcomes.flatMap(outcome => {
    if (outcome.status === 'fulfilled') return [decodeResult(outcome.value)];
    if (originOf(outcome.reason).code !== 'SCRIPT_ERROR') throw outcome.reason;
    return [];
  });
}

export function runInFutureDocuments(site: Site, scope: Scope, { code, arg }: Packed): Promise<Id> {
  return call(site, 'addInitScript', { page: scope?._id, code, arg });
}
