// Waiting for a frame to navigate or to load.
import { withoutStack, type EventOf, type Params, type Site } from '../core/host';
import { awaitedBy, type UrlPattern } from '../core/url-match';
import { optional, type Options } from '../core/validate';
import { waitWithLog, type Log } from '../core/waiter';
import type { LoadState } from '../generated';
import type { Frame } from './frame';
import type { Response } from './network/response';
import { responseTo } from './network/traffic';
import { loadState } from './option-types';

export type FrameChange = EventOf<'frameNavigated' | 'navigationFailed' | 'loadState' | 'frameDetached'>;

export function waitUntilOf(options: Options): LoadState {
  return optional(loadState)(options?.waitUntil, 'waitUntil') ?? 'load';
}

/** Calls `check` now and after each change, until it gives a result or throws. */
function watchFrame<T>(
  site: Site,
  frame: Frame,
  notes: Omit<Params<'wait'>, 'page'>,
  check: (change: FrameChange | undefined, log: Log) => [T] | undefined,
) {
  const page = frame.page();
  return waitWithLog<T>(site, { page: page._id, ...notes }, (resolve, reject, log) => {
    const watcher = (change?: FrameChange) => {
      try {
        if (page.isClosed()) throw withoutStack(new Error(`${site.api}: ${page._closeMessage()}`));
        if (frame.isDetached()) throw withoutStack(new Error(`${site.api}: Navigating frame was detached!`));
        const result = check(change, log);
        if (result) resolve(result[0]);
      } catch (error) {
        reject(error);
      }
    };
    frame._watchers.add(watcher);
    const stopWatchingPage = page._watch('close', () => watcher());
    watcher();
    return () => {
      frame._watchers.delete(watcher);
      stopWatchingPage();
    };
  });
}

function hasReached(frame: Frame, state: LoadState, change: FrameChange | undefined, log: Log): boolean {
  if (change?.name === 'loadState') log(`  "${change.state}" event fired`);
  return frame._loadStates.has(state);
}

export function waitForLoadState(site: Site, frame: Frame, state: LoadState): Promise<undefined> {
  return watchFrame<undefined>(site, frame, { log: [] }, (change, log) =>
    hasReached(frame, state, change, log) ? [undefined] : undefined,
  );
}

interface Goal {
  matches(url: string): boolean;
  pattern: UrlPattern | undefined;
  state: LoadState;
}

export function waitForNavigation(site: Site, frame: Frame, goal: Goal): Promise<Response | null> {
  const awaited = frame.parentFrame() ? undefined : awaitedBy('url', goal.pattern);
  const destination = typeof goal.pattern === 'string' ? ` to "${goal.pattern}"` : '';
  const opening = `waiting for navigation${destination} until "${goal.state}"`;
  let arrival: [Response | null] | undefined;
  return watchFrame(site, frame, { log: [opening], awaited }, (change, log) => {
    if (!arrival && change?.name === 'navigationFailed') {
      throw withoutStack(new Error(`${site.api}: ${change.error}`));
    }
    if (!arrival && change?.name === 'frameNavigated') {
      log(`  navigated to "${change.url}"`);
      if (goal.matches(change.url)) arrival = [responseTo(change.newDocument ? change.request : undefined)];
    }
    return arrival && hasReached(frame, goal.state, change, log) ? arrival : undefined;
  });
}
