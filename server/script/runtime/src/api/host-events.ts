// Keeps the API's objects in step with the host's events, and passes those on to a snippet's listeners.
import { notify, publish, type EventHandlers } from '../core/host';
import type { Event } from '../generated';
import { selectors } from './browser';
import { BrowserContext } from './browser-context';
import { ConsoleMessage, WebError } from './console-message';
import { Dialog } from './dialog';
import { Download } from './download';
import { FileChooser } from './file-chooser';
import { Frame } from './frame';
import { forgetTrafficOf, trafficHandlers } from './network/traffic';
import { Page } from './page';
import { contexts, frames, pages, workers } from './registry';
import { Worker } from './worker';

const dialogs = new Map<number, Dialog>();

/** Gives whether anyone listened. */
function announce(page: Page, event: string, value: unknown): boolean {
  const heardOnPage = page.emit(event, value);
  return page._context.emit(event, value) || heardOnPage;
}

function detach(frame: Frame): void {
  for (const child of frame.childFrames()) detach(child);
  frames.delete(frame._id);
  frame.page()._frames.delete(frame);
  frame._apply({ name: 'frameDetached', frame: frame._id });
  announce(frame.page(), 'framedetached', frame);
}

function closeWorker(worker: Worker): void {
  workers.delete(worker._id);
  forgetTrafficOf(worker);
  worker.emit('close', worker);
}

/** Wraps the handler of an event that names a page, to be skipped if that page has closed. */
function onPage<Event extends { page: number }>(handle: (page: Page, event: Event) => void): (event: Event) => void {
  return event => {
    const page = pages.get(event.page);
    if (page) handle(page, event);
  };
}

const handlers: EventHandlers<BrowserContext> = {
  configured({ baseURL, testIdAttribute, isMobile, hasTouch }, context) {
    Object.assign(context._settings, { baseURL: baseURL ?? undefined, testIdAttribute, isMobile, hasTouch });
    if (contexts.has(context._id)) return;
    contexts.set(context._id, context);
    selectors._applyTo(context);
  },

  contextClosed(_event, context) {
    contexts.delete(context._id);
    context.serviceWorkers().forEach(closeWorker);
    context.emit('close', context);
  },

  page(facts, context) {
    if (pages.has(facts.page)) return;
    const page = new Page(context, facts);
    pages.set(page._id, page);
    context.emit('page', page);
    pages.get(facts.opener ?? -1)?.emit('popup', page);
  },

  viewport: onPage((page, { viewport }) => (page._viewport = viewport)),

  pageCrashed: onPage(page => page.emit('crash', page)),

  pageClosed: onPage(page => {
    pages.delete(page._id);
    for (const frame of page.frames()) frames.delete(frame._id);
    for (const [id, dialog] of dialogs) if (dialog.page() === page) dialogs.delete(id);
    page.workers().forEach(closeWorker);
    forgetTrafficOf(page);
    page.emit('close', page);
    page._context.emit('pageclose', page);
  }),

  frameAttached: onPage((page, { frame: facts }) => {
    if (frames.has(facts.id)) return;
    const frame = new Frame(page, facts);
    page._attach(frame);
    announce(page, 'frameattached', frame);
  }),

  frameDetached({ frame: id }) {
    const frame = frames.get(id);
    if (frame) detach(frame);
  },

  frameNavigated(change) {
    const frame = frames.get(change.frame);
    if (!frame) return;
    if (change.newDocument && !frame.parentFrame()) frame.page()._history.startDocument();
    frame._apply(change);
    announce(frame.page(), 'framenavigated', frame);
  },

  navigationFailed: change => frames.get(change.frame)?._apply(change),

  loadState(change) {
    const frame = frames.get(change.frame);
    frame?._apply(change);
    if (!frame || frame.parentFrame()) return;
    if (change.state === 'domcontentloaded' || change.state === 'load') frame.page().emit(change.state, frame.page());
    if (change.state === 'load') frame.page()._context.emit('pageload', frame.page());
  },

  dialog: onPage((page, facts) => {
    const dialog = new Dialog(page, facts);
    dialogs.set(facts.dialog, dialog);
    // The last listener may have gone while the event was on its way.
    if (!announce(page, 'dialog', dialog)) {
      notify('answerDialog', {
        context: page._context._id,
        dialog: facts.dialog,
        accept: facts.kind === 'beforeunload',
      });
    }
  }),

  // One that nobody listened for is heard of only now.
  dialogClosed: onPage((page, facts) => {
    const dialog = dialogs.get(facts.dialog) ?? new Dialog(page, facts);
    dialogs.delete(facts.dialog);
    announce(page, 'dialogclosed', dialog);
  }),

  fileChooser: onPage((page, facts) => page.emit('filechooser', new FileChooser(page, facts))),

  download: onPage((page, facts) => announce(page, 'download', new Download(page, facts))),

  console(facts, context) {
    const page = pages.get(facts.page ?? -1);
    if (!page && facts.page !== undefined) return;
    const worker = workers.get(facts.worker ?? -1);
    const message = new ConsoleMessage(page ?? context, worker, facts);
    page?._history.messages.add(message, facts.text.length * 2);
    worker?.emit('console', message);
    const hearing = page ? [page] : context.pages().filter(it => worker?._covers(it.url()));
    for (const it of hearing) it.emit('console', message);
    context.emit('console', message);
  },

  pageError: onPage((page, facts) => {
    const webError = new WebError(page, facts);
    page._history.errors.add(webError.error(), facts.message.length + facts.stack.length);
    page._context.emit('weberror', webError);
    page.emit('pageerror', webError.error());
  }),

  worker: onPage((page, { worker: id, url }) => {
    const worker = new Worker(page, id, url);
    workers.set(id, worker);
    page.emit('worker', worker);
  }),

  serviceWorker({ worker: id, url }, context) {
    if (workers.has(id)) return;
    const worker = new Worker(context, id, url);
    workers.set(id, worker);
    context.emit('serviceworker', worker);
  },

  workerClosed({ worker: id }) {
    const worker = workers.get(id);
    if (worker) closeWorker(worker);
  },

  locatorHandler: onPage((page, { handler }) => void page._locatorHandlers.run(handler)),
};

export function applyEvent(contextId: number, event: Event): void {
  const context = contexts.get(contextId) ?? (event.name === 'configured' && new BrowserContext(contextId));
  if (!context) return;
  const handler = handlers[event.name] ?? (trafficHandlers as EventHandlers<BrowserContext>)[event.name];
  handler?.(event as never, context);
  publish(event);
}
