// Stands between Playwright's client and its server, which is this Node process whatever the client's language.

import { awaitedByAssertion, awaitedByEvent, awaitedByLog } from './awaited';
import { LAUNCHES, launch, lendCredentials } from './browsers';
import { now } from './clock';
import { codeOf, selectorOf } from './code';
import { expectationOf, optionsOf } from './expectation';
import { failureOf } from './failure';
import type { Call, StackFrame } from './generated';
import { currentTest, hold, holds, pageRefOf } from './holds';
import type {
  Dispatcher,
  DispatcherConnection,
  Message,
  Params,
  Reply,
  ServerEvent,
  ServerFrame,
  ServerPage,
} from './internals';
import { notify, settings } from './link';
import { mended, mendedOrigins } from './mends';
import { watchRequests } from './past';
import { isAssertion, playwright, stepsTo, titlesOf } from './running-test';
import { reportEnvironment, reportSentValues } from './secrets';
import { isUsersOwn, rejoined } from './stack';
import { begin, end, supervise, type Operation } from './supervise';
import { reportError, reportNewErrors, watchRunnables } from './test-failures';
import { Wire } from './wire';

/** The others answer events, and to hold one of those would block the page. */
const LOGGED_TYPES = new Set(['APIRequestContext', 'Browser', 'BrowserContext', 'ElementHandle', 'Frame', 'Page']);
const WAIT_NOTES = new Set(['waitForEventInfo', '__waitInfo__']);
const BOOKKEEPING = /^__|NoReply$|^updateSubscription$|^waitForEventInfo$/;
const TYPING = new Set(['fill', 'type', 'keyboardType', 'keyboardInsertText']);
/** What a person could do, and navigations. */
const INPUT =
  /^(blur|check|click|dblclick|dispatchEvent|dragAndDrop|drop|fill|focus|goBack|goForward|goto|hover|press|reload|selectOption|setContent|setInputFiles|tap|touchscreenTap|type|uncheck|keyboard.*|mouse.*)$/;
/** The test needs nothing of what these give. */
const SKIPPABLE =
  /^(blur|check|click|dblclick|dispatchEvent|dragAndDrop|expect|fill|focus|goto|hover|press|reload|selectOption|setInputFiles|tap|type|uncheck|waitForTimeout|keyboard.*|mouse.*)$/;

const wires = new WeakMap<DispatcherConnection, Wire>();
/** By the id that Playwright's instrumentation gives a call. */
const logged = new Map<string, Operation<Reply>>();
const foreignWaits = new Map<unknown, Operation<Reply>>();
let lastCallId = 0;
let lastTestId: string | undefined;
let hearsCallLogs = false;

export const nextCallId = (): number => ++lastCallId;

function stackOf({ footlight, metadata }: Message): StackFrame[] {
  if (metadata?.internal) return [];
  return (footlight?.stack ?? (metadata?.location ? [metadata.location] : [])).map(rejoined).filter(isUsersOwn);
}

function hearCallLogs({ _object: object }: Dispatcher): void {
  if (hearsCallLogs || !object.instrumentation) return;
  hearsCallLogs = true;
  const onCallLog = (_object: unknown, { id }: { id: string }, _name: string, line: string) => {
    const operation = logged.get(id) ?? logged.get(id.replace('call@', ''));
    if (!operation || operation.log.includes(line.trim())) return;
    operation.log.push(line.trim());
    if (settings.holds) notify('callLogged', { call: operation.call.id, line });
  };
  object.instrumentation.addListener({ onCallLog }, null);
}

function withTimeout(message: Message, timeout: number): Message {
  if (message.metadata?.timeout !== undefined) return { ...message, metadata: { ...message.metadata, timeout } };
  return { ...message, params: { ...message.params, timeout } };
}

/** Such a selector starts from the main frame. */
function withSelector(message: Message, page: ServerPage, selector: string): Message {
  const field = message.params?.selector === undefined ? 'source' : 'selector';
  return { ...message, guid: page.mainFrame().guid, params: { ...message.params, [field]: selector } };
}

function operationOf(wire: Wire, given: Message, { _type: type, _object: object }: Dispatcher): Operation<Reply> {
  const page = object.attribution?.page;
  const written = selectorOf(given.params ?? {});
  // A call such as `page.click(selector)` is its own origin.
  const ownOrigin =
    written === undefined
      ? []
      : stackOf(given)
          .slice(0, 1)
          .map(frame => ({ ...frame, selector: written }));
  const origins = given.footlight?.origins?.length ? given.footlight.origins : ownOrigin;
  const { selector, asWritten } = written === undefined ? { asWritten: [] } : mended(written, origins);
  const message = page && selector && selector !== written ? withSelector(given, page, selector) : given;
  const { id, method, params = {}, metadata } = message;
  const steps = stepsTo(metadata?.stepId ?? String(id));
  const isPureWait = method === 'waitForSelector' && params.omitReturnValue === true;
  const namesAbsence = /hidden|detached/.test(String(method === 'expect' ? params.expression : params.state));
  const call: Call = {
    id: nextCallId(),
    ...codeOf(type, method, params),
    selector,
    frame: type === 'Frame' && message.guid !== page?.mainFrame().guid ? (object as ServerFrame)._id : undefined,
    isAssertion: method === 'expect' || isPureWait,
    wantsAbsence: namesAbsence !== (params.isNot === true),
    isInput: INPUT.test(method),
    startedAt: now(),
    expectation: expectationOf(method, params),
    options: optionsOf(method, params),
    awaited: method === 'expect' ? awaitedByAssertion(params) : undefined,
    stack: stackOf(message),
    steps: titlesOf(steps),
    page: pageRefOf(page),
  };
  const api = `${selector === undefined ? 'page' : 'locator'}.${call.method}`;
  const ownTimeout = metadata?.timeout ?? (params.timeout as number | undefined) ?? page?._timeoutSettings?.timeout({});
  let attempts = 0;

  const operation: Operation<Reply> = {
    call,
    origins: mendedOrigins(origins),
    asWritten,
    page,
    runsOn: 'server',
    log: [],
    mayFail:
      method === 'expectScreenshot' ||
      playwright.currentTest()?.expectedStatus === 'failed' ||
      steps.slice(0, -1).some(isAssertion),
    onlyWaits: method === 'expect' || method === 'waitForSelector',
    timeout: selector !== undefined || method === 'expect' ? ownTimeout : undefined,
    skipped: SKIPPABLE.test(method) || isPureWait ? { id, result: { matches: !params.isNot, values: [] } } : undefined,
    stopped: { id, error: { error: { name: 'Error', message: 'The run was stopped in Footlight.' } } },
    async attempt(otherSelector, timeout) {
      let sent = attempts++ === 0 ? message : { ...message, id: wire.newId(id) };
      if (timeout !== undefined) sent = withTimeout(sent, timeout);
      if (otherSelector !== undefined && page) sent = withSelector(sent, page, otherSelector);
      operation.log = [];
      operation.abort = operation.timeout === undefined ? undefined : wire.aborterOf(sent);
      logged.set(String(sent.id), operation);
      const reply = await wire.send(sent);
      logged.delete(String(sent.id));
      if (TYPING.has(method)) {
        const isPassword = operation.log.some(line => /resolved to <[^>]*type="password"/.test(line));
        notify('typed', { code: call.code, password: isPassword ? String(params.value ?? params.text) : undefined });
      }
      const failure = failureOf(api, message, reply);
      operation.hasFailed = failure !== undefined;
      const hasTimedOut = reply.error?.error?.name === 'TimeoutError' || (reply.errorDetails ?? reply.result)?.timedOut;
      return { value: { ...reply, id }, failure, hasTimedOut: Boolean(hasTimedOut) };
    },
  };
  return operation;
}

/** A client in another language waits by itself, and only says when it begins and ends. */
function noteForeignWait(wire: Wire, message: Message, dispatcher: Dispatcher): void {
  const { waitId, phase, event, message: line, error } = (message.params?.info ?? message.params) as Params;
  if (phase === 'before') {
    const stack = (message.footlight?.stack ?? []).filter(isUsersOwn);
    if (stack.length === 0) return;
    const note = { ...message, method: 'waitForEvent', params: { name: event }, metadata: {} };
    const operation = { ...operationOf(wire, note, dispatcher), runsOn: 'client' as const };
    operation.call.awaited = awaitedByEvent(event);
    foreignWaits.set(waitId, operation);
    return begin(operation);
  }
  const operation = foreignWaits.get(waitId);
  if (!operation) return;
  if (phase === 'log') {
    const { call, log } = operation;
    if (log.length === 0) call.awaited = awaitedByLog(String(line)) ?? call.awaited;
    log.push(String(line).trim());
    return notify('callLogged', { call: call.id, line: String(line) });
  }
  foreignWaits.delete(waitId);
  operation.hasFailed = Boolean(error);
  end(operation);
}

async function beforeClose({ _type: type, _object: object }: Dispatcher): Promise<void> {
  await Promise.all(holds.open);
  const test = playwright.currentTest();
  const page = object.attribution?.context?.pages().at(-1);
  if (settings.keepsScreenshots && type === 'BrowserContext' && page && test?.errors.length === 0) {
    await hold({ reason: 'end', stack: [] }, holds.page?.attribution?.context === object ? holds.page : page);
  }
}

async function pause(wire: Wire, message: Message, { _object: context }: Dispatcher): Promise<void> {
  const own = holds.page?.attribution?.context === context ? holds.page : context.attribution?.context?.pages().at(-1);
  await hold(
    { reason: 'pause', stack: stackOf({ ...message, metadata: { location: message.metadata?.location } }) },
    own,
  );
  wire.tell({ id: message.id, result: {} });
}

/** It awaits only where it must, since the server has to get a client's messages in their order. */
async function intercept(wire: Wire, message: Message): Promise<void> {
  const { method, params = {}, footlight } = message;
  const dispatcher = wire.find(message.guid);
  if (!dispatcher) return wire.pass(message);
  if (footlight?.test) {
    holds.test = footlight.test;
    holds.tellClient = params => wire.tell({ method: '__footlight__', params });
    if (WAIT_NOTES.has(method) && settings.holds) noteForeignWait(wire, message, dispatcher);
  }
  if (BOOKKEEPING.test(method) && !footlight?.failure) return wire.pass(message);

  const context = dispatcher._object.attribution?.context;
  if (context && !settings.holds) watchRequests(context);
  hearCallLogs(dispatcher);
  watchRunnables();
  if (lastTestId !== (currentTest()?.id ?? '')) void reportEnvironment();
  lastTestId = currentTest()?.id ?? '';
  reportSentValues(method, params);

  const isLogged = LOGGED_TYPES.has(dispatcher._type) && !BOOKKEEPING.test(method) && stackOf(message).length > 0;
  const operation = isLogged ? operationOf(wire, message, dispatcher) : undefined;
  const mayWait = LOGGED_TYPES.has(dispatcher._type) || footlight?.failure;
  const reporting = footlight?.failure
    ? reportError(footlight.failure.message, footlight.failure.stack)
    : mayWait && reportNewErrors();
  if (reporting) await reporting;
  if (method === 'close' && (holds.open.size > 0 || settings.keepsScreenshots)) await beforeClose(dispatcher);
  const lending = method === 'goto' && context && lendCredentials(wire, message, context);
  if (lending) await lending;

  if (method === 'pause' && settings.holds) return pause(wire, message, dispatcher);
  if (method === 'pause' && settings.ownsTerminal) return wire.tell({ id: message.id, result: {} });
  if (dispatcher._type === 'BrowserType' && LAUNCHES.has(method)) return wire.tell(await launch(wire, message));
  if (operation) return wire.tell(await supervise(operation));
  wire.pass(message);
}

function onEvent({ method, params }: ServerEvent): void {
  const test = method === 'pageError' && settings.ownsTerminal && currentTest();
  const { error, value } = Object(params?.error) as NonNullable<Reply['error']> & Params;
  if (test) notify('pageError', { test, text: error ? `${error.name}: ${error.message}` : JSON.stringify(value) });
}

export function hookServer(prototype: DispatcherConnection): void {
  const { dispatch } = prototype;
  prototype.dispatch = function (message) {
    const wire = wires.get(this) ?? new Wire(this, dispatch, onEvent);
    wires.set(this, wire);
    return intercept(wire, message);
  };
}
