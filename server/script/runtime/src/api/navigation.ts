// Waiting for a frame to navigate or to load.
import { TARGET_CLOSED } from '../core/errors';
import { wait, withoutStack, type EventOf, type Params, type Site } from '../core/host';
import { awaitedBy, describePattern, type UrlPattern } from '../core/url-match';
import type { Options } from '../core/validate';
import type { LoadState } from '../generated';
import type { Frame } from './frame';
import type { Response } from './network/response';
import { responseTo } from './network/traffic';
import { loadState } from './option-types';

export type FrameChange = EventOf<'frameNavigated' | 'navigationFailed' | 'loadState' | 'frameDetached'>;

export function waitUntilOf(options: Options): LoadState {
  const state = options?.waitUntil ?? 'load';
  return loadState(state === 'networkidle0' ? 'networkidle' : state, 'waitUntil');
}

/** Calls `check` now and after each change, until it gives a result or throws. */
function watchFrame<T>(
  site: Site,
  frame: Frame,
  notes: Omit<Params<'wait'>, 'page'>,
  check: (change?: FrameChange) => [T] | undefined,
) {
  if (frame.page().isClosed()) throw new Error(`${site.api}: ${TARGET_CLOSED}`);
  return wait<T>(site, { page: frame.page()._id, ...notes }, (resolve, reject) => {
    const watcher = (change?: FrameChange) => {
      try {
        if (frame.isDetached()) throw withoutStack(new Error(`${site.api}: Navigating frame was detached!`));
        const result = check(change);
        if (result) resolve(result[0]);
      } catch (error) {
        reject(error);
      }
    };
    frame._watchers.add(watcher);
    watcher();
    return () => frame._watchers.delete(watcher);
  });
}

export function waitForLoadState(site: Site, frame: Frame, state: LoadState): Promise<undefined> {
  const check = (): [undefined] | undefined => (frame._loadStates.has(state) ? [undefined] : undefined);
  return watchFrame(site, frame, { log: [`waiting for "${state}"`] }, check);
}

interface Goal {
  matches(url: string): boolean;
  pattern: UrlPattern | undefined;
  state: LoadState;
}

export function waitForNavigation(site: Site, frame: Frame, goal: Goal): Promise<Response | null> {
  const description = describePattern(goal.pattern);
  const awaited = frame.parentFrame() ? undefined : awaitedBy('url', goal.pattern);
  const log = `waiting for navigation${description ? ` to ${description}` : ''} until "${goal.state}"`;
  let arrival: [Response | null] | undefined;
  return watchFrame(site, frame, { log: [log], awaited }, change => {
    if (!arrival && change?.name === 'navigationFailed') {
      throw withoutStack(new Error(`${site.api}: ${change.error}`));
    }
    if (!arrival && change?.name === 'frameNavigated' && goal.matches(change.url)) {
      arrival = [responseTo(change.newDocument ? change.request : undefined)];
    }
    return frame._loadStates.has(goal.state) ? arrival : undefined;
  });
}
