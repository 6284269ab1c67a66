// What an attempt at an operation needs besides, on a Flutter page.
import { reveal } from '../actionability/scroll';
import { nodeById } from '../elements/registry';
import { missingState } from '../elements/states';
import type { Fit, Op, PointerOp } from '../generated';
import { GOOD } from '../observe/words';
import { pointer } from '../ops/pointer';
import { andThen, Refusal, waiting, type Attempt, type Outcome } from '../request/outcome';
import type { Target } from '../request/target';
import { closest, matches } from '../selectors/dom';
import { prepare, type Use } from './adapter';
import { awaitFocusedField, isField } from './adapter/fields';
import { LIST, SLIDER } from './adapter/nodes';
import { endSearch, isSeeking, seek } from './adapter/seek';
import { within } from './adapter/time';
import { awaitFirstTree, isStarting } from './detect';

type Perform = (target: Target) => Attempt;

/** These tell an agent what is on the screen, and have no element to wait for while the app starts. */
const SURVEYS = new Set<Op['name']>(['agentElements', 'outline', 'search', 'fit']);
const ABORTED = 'operation was aborted';
const NOT_LISTENING = 'Flutter is not listening to the element yet';
/** Flutter starts a drag on one move, and finds what is under it on a later one. */
const DRAG_STEPS = 5;

/** The searches that have a stretch under way. */
const stretching = new Set<string>();

const searchKeyOf = ({ request }: Target) => JSON.stringify([request.root, request.steps]);

/** The request has timed out or been cancelled, so the lists that it has moved go back. */
export function abandonSearch(target: Target): void {
  if (isSeeking()) void endSearch(undefined, searchKeyOf(target));
}

export function attemptOnFlutter(target: Target, perform: Perform): Attempt {
  const key = searchKeyOf(target);
  return andThen(awaitStart(target) ?? awaitFirstTree() ?? endSearchIfFound(target, key), () => {
    if (target.aborted) return waiting(ABORTED);
    return andThen(performPrepared(target, perform), outcome => {
      if (isMissing(target, outcome) && !stretching.has(key)) {
        // The request goes on trying meanwhile, as each stretch brings new rows.
        stretching.add(key);
        void seek(key).finally(() => stretching.delete(key));
      }
      return outcome;
    });
  });
}

function awaitStart(target: Target): Promise<unknown> | undefined {
  if (!SURVEYS.has(target.request.op.name) || !isStarting()) return undefined;
  return within(Infinity, () => target.aborted || !isStarting());
}

function endSearchIfFound(target: Target, key: string): Promise<void> | undefined {
  const [found] = isSeeking(key) ? target.all() : [];
  return found && endSearch(found, key);
}

/** Whether it waits for an element to exist. */
function isMissing({ request: { op }, isHandle }: Target, outcome: Outcome): boolean {
  if (op.name === 'count') return op.seek && outcome.status === 'done' && outcome.value === 0;
  if (outcome.status !== 'waiting' || outcome.element || outcome.reason || isHandle) return false;
  return !(op.name === 'expect' && op.expectation.not);
}

function useOf(op: Op): Use | undefined {
  switch (op.name) {
    case 'pointer':
      return isPlainClick(op) ? 'tap' : 'point';
    case 'fill':
    case 'focus':
    case 'selectText':
      return 'type';
    case 'scrollIntoView':
      return 'show';
    default:
      return undefined;
  }
}

const isPlainClick = ({ gesture, clicks, holdMs, drags, position }: PointerOp) =>
  gesture !== 'hover' && clicks === 1 && !holdMs && !drags && !position;

function performPrepared(target: Target, perform: Perform): Attempt {
  const { op } = target.request;
  if (op.name === 'releaseGuard') return andThen(perform(target), outcome => awaitFocusedField().then(() => outcome));
  if (op.name === 'checkable') return andThen(perform(target), outcome => withFields(outcome, { lags: true }));
  if (op.name === 'fit') return andThen(perform(target), outcome => seekFit(outcome).then(() => outcome));
  const use = useOf(op);
  const element = use && target.one();
  if (!use || !element || !closest(element, 'flt-semantics-host')) return perform(target);
  if (op.name === 'fill' && matches(element, SLIDER)) {
    throw new Refusal('A Flutter slider cannot be filled. Drag it, or press the arrow keys on it');
  }
  // A disabled field takes no focus, and the operation has its own words for that.
  if (use === 'type' && isField(element) && missingState(element, ['enabled'])) return perform(target);

  return prepare(element, use).then(isReady => {
    if (target.aborted) return waiting(ABORTED);
    if (target.one() !== element) return waiting('element was replaced, retrying');
    if (!isReady) return { ...waiting(NOT_LISTENING), element };
    return op.name === 'pointer' ? target.act(() => point(element, op, target)) : perform(target);
  });
}

/** The planner asks again and again until some words fit, in each of their readings. All share one search. */
function seekFit(outcome: Outcome): Promise<unknown> {
  const [best] = outcome.status === 'done' ? (outcome.value as Fit[]) : [];
  return best && best.score >= GOOD ? endSearch(nodeById(best.element) as Element, 'fit') : seek('fit');
}

function point(element: Element, op: PointerOp, target: Target): Attempt {
  // Aligning a row would scroll the DOM and leave the list behind. A page around the view may still need scrolling.
  const isInList = closest(element, `${LIST} *`) !== null;
  if (isInList && op.scroll) reveal(element);
  const attempt = pointer(element, { ...op, scroll: op.scroll && !isInList }, target);
  return op.drags ? andThen(attempt, outcome => withFields(outcome, { steps: DRAG_STEPS })) : attempt;
}

function withFields(outcome: Outcome, fields: object): Outcome {
  return outcome.status === 'done' ? { ...outcome, value: { ...(outcome.value as object), ...fields } } : outcome;
}
