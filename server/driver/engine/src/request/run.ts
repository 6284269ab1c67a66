// Runs a request: one attempt, and more for as long as they bring the driver no news.
import { isFlutterPage } from '../flutter';
import { abandonSearch, attemptOnFlutter } from '../flutter/attempt';
import type { Reply, Request } from '../generated';
import { perform } from '../ops';
import { andThen, type Outcome } from './outcome';
import { Pacer } from './pacer';
import { encode, replyTo, replyToError } from './reply';
import { Target } from './target';

/** How to abort each request that has not been answered yet. */
const unanswered = new Map<number, () => void>();

export function run(json: string): string | Promise<string> {
  let target: Target | undefined;
  try {
    target = new Target(JSON.parse(json) as Request);
    const started = performance.now();
    const first = attempt(target);
    if (first instanceof Promise || isOldNews(first, target.request)) return keepTrying(target, first, started);
    return encode(first);
  } catch (error) {
    return encodeError(error, target);
  }
}

export function abort(requestId: number): void {
  unanswered.get(requestId)?.();
}

function attempt(target: Target): Reply | Promise<Reply> {
  const attempted = isFlutterPage() ? attemptOnFlutter(target, perform) : perform(target);
  return andThen(attempted, (outcome: Outcome) => {
    // Nothing will ever change under a node that has left the document.
    if (outcome.status === 'waiting') target.requireAttached();
    return replyTo(outcome, target);
  });
}

function isOldNews(reply: Reply, request: Request): boolean {
  return reply.status === 'waiting' && reply.key === request.seen;
}

async function keepTrying(target: Target, first: Reply | Promise<Reply>, started: number): Promise<string> {
  const { request } = target;
  const pacer = new Pacer(started + request.waitMs);
  unanswered.set(request.id, () => {
    target.aborted = true;
    pacer.stop();
    abandonSearch(target);
  });
  try {
    let pending = first;
    let attemptStarted = started;
    for (;;) {
      const cost = performance.now() - attemptStarted;
      const reply = await pending;
      if (!isOldNews(reply, request) || !(await pacer.nextTurn(cost)) || target.aborted) return encode(reply);
      attemptStarted = performance.now();
      pending = attempt(target);
    }
  } catch (error) {
    return encodeError(error, target);
  } finally {
    pacer.stop();
    unanswered.delete(request.id);
  }
}

function encodeError(error: unknown, target?: Target): string {
  try {
    return encode(replyToError(error, target));
  } catch (cause) {
    return encode(replyToError(cause));
  }
}
