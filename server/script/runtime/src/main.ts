// The snippet runtime's entry point: sets up the globals, and gives the host its handle on them.
import { completeApi } from './api';
import { applyEvent } from './api/host-events';
import { abandonEntry, latestRun, startEntry } from './console/entries';
import { defineScope } from './console/scope';
import { lastMiss } from './core/api-object';
import { settle } from './core/host';
import { native } from './core/native';
import { fire, firstTimer } from './core/timers';
import type { Job, ToRuntime } from './generated';
import { installGlobals } from './globals';
import { assist, installLanguage, prepareEntry } from './language';
import { servePlugin } from './plugins';
import { applyUse } from './use';
import type { Runtime } from './worker-interface';

/** Rejected promises with no handler so far. One may still get its handler before the job queue is empty. */
const rejections = new Map<unknown, unknown>();

const runtime: Runtime = {
  receive(text, body) {
    const message = JSON.parse(text) as ToRuntime;
    if (message.type === 'reply') return settle(message, body);
    if (message.type === 'assist') return void assist(message);
    applyEvent(message.context, message.event);
  },

  prepare: prepareEntry,

  run: (settings, code) => startEntry(JSON.parse(settings), code),

  job(settings, text) {
    const job = JSON.parse(text) as Job;
    startEntry(JSON.parse(settings), () => (job.op === 'plugin' ? servePlugin(job) : applyUse(job)));
  },

  abandon(entryId) {
    rejections.clear();
    abandonEntry(entryId);
  },

  trackRejection(promise, reason, isHandled) {
    if (isHandled) rejections.delete(promise);
    else rejections.set(promise, reason);
  },

  fireTimer() {
    const now = native.now();
    const timer = firstTimer();
    if ((latestRun?.nextWake() ?? Infinity) <= now) latestRun?.wake();
    else if (timer && timer._due <= now) fire(timer);
  },

  nextWake() {
    if (rejections.size > 0) {
      const errors = new Set(rejections.values());
      rejections.clear();
      for (const error of errors) latestRun?.unhandled(error);
    }
    lastMiss.object = undefined;
    const due = Math.min(firstTimer()?._due ?? Infinity, latestRun?.nextWake() ?? Infinity);
    return due === Infinity ? undefined : due;
  },
};

// Enough to get from a call on the host, through the API's own frames, to the user's line.
Reflect.set(Error, 'stackTraceLimit', 20);
installGlobals();
completeApi();
defineScope();
installLanguage();
Reflect.set(globalThis, '__runtime', runtime);
