// What an attempt at an operation needs besides, on a Flutter page.
import { reveal } from '../actionability/scroll';
import type { PointerOp, Request } from '../contract';
import { missingState } from '../elements/states';
import { pointer } from '../ops/pointer';
import { andThen, Refusal, waiting, type Attempt, type Outcome } from '../request/outcome';
import type { Target } from '../request/target';
import { closest, matches } from '../selectors/dom';
import { prepare, type Use } from './adapter';
import { awaitFocusedField, isField } from './adapter/fields';
import { LIST, SLIDER } from './adapter/nodes';
import { endSearch, isSeeking, seek } from './adapter/seek';
import { awaitFirstTree } from './detect';

type Perform = (target: Target) => Attempt;

const ABORTED = 'operation was aborted';
const NOT_LISTENING = 'Flutter is not listening to the field yet';
/** Flutter starts a drag on one move, and finds what is under it on a later one. */
const DRAG_STEPS = 5;

/** The searches that have a stretch under way. */
const stretching = new Set<string>();

export function attemptOnFlutter(target: Target, perform: Perform): Attempt {
  const { root, steps } = target.request;
  const key = JSON.stringify([root, steps]);
  return andThen(awaitFirstTree() ?? endSearchIfFound(target, key), () => {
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

function endSearchIfFound(target: Target, key: string): Promise<void> | undefined {
  const [found] = isSeeking(key) ? target.all() : [];
  return found && endSearch(found, key);
}

/** Whether it waits for an element to exist. */
function isMissing({ request: { op }, isHandle }: Target, outcome: Outcome): boolean {
  if (outcome.status !== 'waiting' || outcome.element || outcome.reason || isHandle) return false;
  return !(op.name === 'expect' && op.expectation.not);
}

function useOf(op: Request['op']): Use | undefined {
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
