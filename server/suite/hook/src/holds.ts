// Holding the test: asking Footlight what to do, with the test's clock stopped meanwhile.

import type { Breakpoint, Decision, Hold, PageRef, StackFrame, TestRef } from './generated';
import type { ServerPage } from './internals';
import { onPush, request, settings } from './link';
import { takePast } from './past';
import { playwright, refOf, withClockStopped } from './running-test';
import { placeOf } from './stack';
import { canBeShown, openTunnel } from './tunnel';

export const holds = {
  /** How many have begun. */
  count: 0,
  open: new Set<Promise<unknown>>(),
  /** The run is being ended, so nothing more is held. */
  isStopping: false,
  /** The page that the test has used last. */
  page: undefined as ServerPage | undefined,
  /** The test, as a client in another language has named it. */
  test: undefined as TestRef | undefined,
  /** Tells such a client to stop its own clocks, or to give a call that is made again its milliseconds back. */
  tellClient: undefined as ((news: { isHeld: boolean; given?: number }) => void) | undefined,
  /** The user wants the test held now. */
  onPause: undefined as (() => void) | undefined,
};

let breakpoints: Breakpoint[] = [];
let breakpointsLoaded: Promise<void> | undefined;
let hasBreakpoints = false;
let isStepping = false;
let lastPlaces = new Set<string>();

export function currentTest(): TestRef | undefined {
  const test = playwright.currentTest();
  return test ? refOf(test) : holds.test;
}

export function pageRefOf(page: ServerPage | undefined): PageRef | undefined {
  const { browser, context } = page?.attribution ?? {};
  if (!page || !browser || !context || page.isClosed()) return undefined;
  return {
    target: canBeShown(browser) ? (page.delegate ?? page._delegate)?._targetId : undefined,
    testIdAttribute: context.selectors().testIdAttributeName(),
    baseURL: context._options.baseURL,
  };
}

/** Undefined once they are there, so that a call need not give up its place in line. */
export function loadBreakpoints(): Promise<void> | undefined {
  if (hasBreakpoints) return undefined;
  onPush(push => {
    if ('breakpoints' in push) return void (breakpoints = push.breakpoints);
    isStepping = true;
    holds.onPause?.();
  });
  breakpointsLoaded ??= request('breakpoints', {}).then(all => {
    breakpoints = all ?? [];
    hasBreakpoints = true;
  });
  return breakpointsLoaded;
}

/** A line that calls a helper stops at the helper's first call, and not at each. */
export function reasonToStopBefore(stack: StackFrame[]): 'step' | 'breakpoint' | undefined {
  const entered = stack.filter((frame, depth) => depth === 0 || !lastPlaces.has(placeOf(frame)));
  lastPlaces = new Set(stack.map(placeOf));
  const isHit = ({ file, firstLine, lastLine }: Breakpoint) =>
    entered.some(frame => frame.file === file && frame.line >= firstLine && frame.line <= lastLine);
  if (breakpoints.some(isHit)) return 'breakpoint';
  return isStepping ? 'step' : undefined;
}

const STOP: Decision = { action: 'stop', selector: null, mend: null };

type HoldFacts = Pick<Hold, 'reason' | 'stack'> & Partial<Hold>;

export async function hold(facts: HoldFacts, usedPage = holds.page): Promise<Decision> {
  if (holds.isStopping) return STOP;
  const page = usedPage?.isClosed() ? usedPage.attribution?.context?.pages().at(-1) : usedPage;
  const browser = page?.attribution?.browser;
  if (browser) openTunnel(browser);
  isStepping = false;
  holds.count++;
  const defaults = { origins: [], canRetry: false, canSkip: false, isLive: false };
  const place = { test: currentTest(), page: pageRefOf(page) };
  const needsPast = page && facts.error && !settings.holds;
  const answer = withClockStopped(async () => {
    const past = needsPast ? await takePast(page) : undefined;
    return request('hold', { ...defaults, ...place, ...facts, past });
  });
  holds.open.add(answer);
  holds.tellClient?.({ isHeld: true });
  const decision = (await answer) ?? STOP;
  holds.open.delete(answer);
  holds.tellClient?.({ isHeld: holds.open.size > 0 });
  holds.isStopping ||= decision.action === 'stop';
  isStepping = decision.action === 'step';
  return decision;
}
