// The contexts, pages, frames and workers that exist now, by the host's ids.
import { entry } from '../core/entry-state';
import { TARGET_CLOSED } from '../core/errors';
import type { BrowserContext } from './browser-context';
import type { Owner } from './evaluation';
import type { Frame } from './frame';
import type { Page } from './page';
import type { Worker } from './worker';

export const contexts = new Map<number, BrowserContext>();
export const pages = new Map<number, Page>();
export const frames = new Map<number, Frame>();
export const workers = new Map<number, Worker>();

export function workersOf(owner: Owner): Worker[] {
  return [...workers.values()].filter(worker => worker._owner === owner);
}

let lastSeen: Page | undefined;

/** The page that the entry was given. It stays the same object if it closes meanwhile. */
export function entryPage(): Page {
  lastSeen = pages.get(entry.settings.page) ?? lastSeen;
  if (!lastSeen) throw new Error(TARGET_CLOSED);
  return lastSeen;
}

export function entryContext(): BrowserContext {
  return entryPage()._context;
}
