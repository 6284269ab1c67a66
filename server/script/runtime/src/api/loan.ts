// Lends the session's context and its page to pasted code that asks for new ones.
import { entry, type EntryState } from '../core/entry-state';
import type { Page } from './page';
import { entryContext, entryPage } from './registry';

let borrower: EntryState | undefined;
let isPageOwed = false;
let lent: { page: Page; to: EntryState } | undefined;

/** False if the entry has it already: two contexts at once must not share their cookies. */
export function borrowContext(): boolean {
  if (borrower === entry) return false;
  // The last borrower failed before it could stop its trace.
  if (borrower) entryContext().tracing._discard();
  borrower = entry;
  isPageOwed = true;
  return true;
}

export function returnContext(): void {
  borrower = undefined;
  isPageOwed = false;
}

/** The first new page of a borrowed context is the one that the console shows. */
export function takeOwedPage(): Page | undefined {
  if (!isPageOwed) return undefined;
  isPageOwed = false;
  lent = { page: entryPage(), to: entry };
  return lent.page;
}

/** The entry that borrowed a page cannot close it. */
export function isBorrowed(page: Page): boolean {
  return lent?.page === page && lent.to === entry;
}
