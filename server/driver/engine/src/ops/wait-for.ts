// Waits for an element to reach a state.
import { isStable } from '../actionability/stability';
import { preview } from '../elements/preview';
import { missingState } from '../elements/states';
import type { WaitState } from '../generated';
import { andThen, done, waiting, type Attempt } from '../request/outcome';
import type { Target } from '../request/target';
import { isConnected } from '../selectors/dom';

export function waitFor(target: Target, state: WaitState): Attempt {
  switch (state) {
    case 'attached':
      return target.act(() => done());
    case 'visible':
    case 'hidden':
    case 'detached':
      return waitForPresence(target, state);
    case 'stable':
      return target.act(element =>
        andThen(isStable(element), stable => (stable ? done() : waiting('element is not stable'))),
      );
    default:
      return target.act(element => {
        const missing = missingState(element, [state]);
        return missing ? waiting(missing) : done();
      });
  }
}

function waitForPresence(target: Target, state: 'visible' | 'hidden' | 'detached'): Attempt {
  const element = target.one();
  if (!element || !isConnected(element)) return state === 'visible' ? waiting() : done();
  const actual = target.isVisible(element) ? 'visible' : 'hidden';
  if (actual !== state && target.isHandle) return waiting(`element is not ${state}`);
  if (actual !== state) return { status: 'waiting', element, found: `${actual} ${preview(element)}` };
  return state === 'visible' ? { status: 'done', value: null, element } : done();
}
