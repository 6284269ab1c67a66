// Lends the session's one context and its page to pasted code that asks for new ones.
import { entry, type EntryState } from '../core/entry-state';
import { notSupported } from '../core/errors';
import type { Page } from './page';
import { entryPage } from './registry';

let borrower: EntryState | undefined;
let isPageOwed = false;
let lent: { page: Page; to: EntryState } | undefined;

/** Two contexts at once would share their cookies here and not in Playwright, so the second is refused. */
export function borrowContext(api: string): void {
  if (borrower === entry) {
    throw notSupported(`${api}: A second browser context`, 'A session has one. Use context.newPage() for another tab.');
  }
  borrower = entry;
  isPageOwed = true;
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
