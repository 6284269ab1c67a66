// What only a client in this process knows: the whole stack of a call, where its locator was made, and the waits
// that never reach the server.

import type { Frame, Locator, Page } from '@playwright/test';
import { awaitedByCall } from './awaited';
import { now } from './clock';
import { literal } from './code';
import { toFailure } from './failure';
import { pageRefOf } from './holds';
import type { Annotation, ClientConnection, ServerObject, ServerPage } from './internals';
import { settings } from './link';
import { isAssertion, playwright, stepsTo, titlesOf } from './running-test';
import { nextCallId } from './server';
import { captureStack, parseStack } from './stack';
import { supervise, type Attempt, type Operation } from './supervise';

const WAITS = [
  'waitForEvent',
  'waitForLoadState',
  'waitForNavigation',
  'waitForRequest',
  'waitForResponse',
  'waitForURL',
];

type Method = (this: object, ...args: unknown[]) => unknown;
type Outcome = { value: unknown } | { error: unknown };
type Origin = { made: ReturnType<typeof captureStack>; selector?: string };

/** Where each link of a locator was made, last link first. */
const origins = new WeakMap<object, Origin[]>();
/** Those of the locator whose method is sending a message. */
let originsInUse: Origin[] | undefined;
let isInsideWait = false;
let hasHookedPages = false;

/** The wrapper keeps the name, which Playwright reads from the stack for its messages. */
function wrap(
  prototype: object,
  name: string,
  around: (original: Method, self: object, args: unknown[]) => unknown,
): void {
  const original = Object.getOwnPropertyDescriptor(prototype, name)?.value as Method | undefined;
  if (typeof original !== 'function' || name === 'constructor') return;
  const wrapper: Method = function (...args) {
    return around(original, this, args);
  };
  Reflect.set(prototype, name, Object.defineProperty(wrapper, 'name', { value: name }));
}

/** Those of the locators among a method's arguments, as for `has` or `or`. */
function innerOrigins(args: unknown[]): Origin[] {
  const values = args.flatMap(each => [each, Object(each).has, Object(each).hasNot]);
  return values.flatMap(each => origins.get(each) ?? []).map(({ made }) => ({ made }));
}

function trackOrigins(page: Page): void {
  const locator = page.locator(':root');
  const [ofFrame, ofLocator, ofFrameLocator] = [page.mainFrame(), locator, page.frameLocator('iframe')].map(
    each => Object.getPrototypeOf(each) as object,
  );
  const isLocator = (value: unknown): value is Locator =>
    typeof value === 'object' && value !== null && [ofLocator, ofFrameLocator].includes(Object.getPrototypeOf(value));
  const track = (original: Method, self: object, args: unknown[]) => {
    const outer = originsInUse;
    const inUse = [...(origins.get(self) ?? []), ...innerOrigins(args)];
    originsInUse = inUse;
    try {
      const result = original.apply(self, args);
      if (isLocator(result) && !origins.has(result))
        origins.set(result, [{ made: captureStack(), selector: Object(result)._selector }, ...inUse]);
      return result;
    } finally {
      originsInUse = outer;
    }
  };
  for (const name of ['locator', 'frameLocator']) wrap(Object(ofFrame), name, track);
  for (const prototype of [ofLocator, ofFrameLocator].map(Object)) {
    for (const name of Object.getOwnPropertyNames(prototype)) wrap(prototype, name, track);
  }
}

function serverPageOf(owner: object): ServerPage | undefined {
  try {
    return (Object(owner)._connection.toImpl?.(owner) as ServerObject | undefined)?.attribution?.page;
  } catch {
    // The server has forgotten one that is closed. What the wait makes of that is for Playwright to say.
    return undefined;
  }
}

function superviseWait(original: Method, self: object, args: unknown[], receiver: string, method: string): unknown {
  const stack = isInsideWait ? [] : parseStack(captureStack().stack);
  if (stack.length === 0) return original.apply(self, args);
  const page = serverPageOf(self);
  const isInChildFrame = Boolean((self as Partial<Frame>).parentFrame?.());
  const steps = stepsTo(undefined);
  const code = [`await ${receiver}.${method}(${args.map(literal).join(', ')});`];

  const operation: Operation<Outcome> = {
    call: {
      id: nextCallId(),
      method,
      code,
      isAssertion: true,
      wantsAbsence: false,
      isInput: false,
      startedAt: now(),
      awaited: isInChildFrame ? undefined : awaitedByCall(method, args[0]),
      stack,
      steps: titlesOf(steps),
      page: pageRefOf(page),
    },
    origins: [],
    asWritten: [],
    page,
    runsOn: 'client',
    log: [],
    mayFail: playwright.currentTest()?.expectedStatus === 'failed' || steps.some(isAssertion),
    onlyWaits: true,
    skipped: method === 'waitForURL' || method === 'waitForLoadState' ? { value: undefined } : undefined,
    stopped: { error: new Error('The run was stopped in Footlight.') },
    async attempt(): Promise<Attempt<Outcome>> {
      try {
        isInsideWait = true;
        const waiting = original.apply(self, args);
        isInsideWait = false;
        operation.hasFailed = false;
        return { value: { value: await waiting } };
      } catch (error) {
        operation.hasFailed = true;
        const { name, message } = Object(error) as Error;
        return { value: { error }, failure: toFailure(String(message)), hasTimedOut: name === 'TimeoutError' };
      }
    },
  };
  return supervise(operation).then(outcome => ('error' in outcome ? Promise.reject(outcome.error) : outcome.value));
}

function hookPages(page: Page): void {
  hasHookedPages = true;
  if (settings.holds) trackOrigins(page);
  const receivers = [
    [page, 'page'],
    [page.mainFrame(), 'page'],
    [page.context(), 'context'],
  ] as const;
  for (const [object, receiver] of receivers) {
    for (const name of WAITS) {
      wrap(Object.getPrototypeOf(object), name, (...call) => superviseWait(...call, receiver, name));
    }
  }
}

export function hookClient(connection: ClientConnection): void {
  const { sendMessageToServer, dispatch } = connection;
  connection.sendMessageToServer = function (...args) {
    // Older versions take the frames as an argument of their own.
    const stack = (Object(args[3]).frames ?? args.find(Array.isArray) ?? []) as Annotation['stack'];
    const made = originsInUse?.flatMap(({ made, selector }) =>
      parseStack(made.stack)
        .slice(0, 1)
        .map(frame => ({ ...frame, selector })),
    );
    const { onmessage } = this;
    this.onmessage = message => onmessage({ ...message, footlight: { stack, origins: made } });
    try {
      return sendMessageToServer.apply(this, args);
    } finally {
      this.onmessage = onmessage;
    }
  };
  connection.dispatch = function (message) {
    const { type, guid } = Object('params' in message && message.method === '__create__' && message.params);
    dispatch.call(this, message);
    if (type === 'Page' && !hasHookedPages) hookPages(this._objects.get(guid) as Page);
  };
}
