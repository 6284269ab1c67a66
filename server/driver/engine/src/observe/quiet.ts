// Waits until the DOM stops changing.
import { afterDelay } from '../actionability/clock';
import { shadowRootsIn } from '../selectors/tree';

const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };

export function quiet(quietMs: number, limitMs: number): Promise<boolean> {
  return new Promise(resolve => {
    // At a low priority, so that the page's timers that are due go first.
    const awaitStillness = () => afterDelay(quietMs, () => finish(true), 'user-visible');
    let cancelStillness = awaitStillness();
    const cancelLimit = afterDelay(limitMs, () => finish(false), 'user-visible');
    const observer = new MutationObserver(() => {
      cancelStillness();
      cancelStillness = awaitStillness();
    });
    for (const root of [document, ...shadowRootsIn(document)]) observer.observe(root, EVERYTHING);

    function finish(isStill: boolean): void {
      observer.disconnect();
      cancelStillness();
      cancelLimit();
      resolve(isStill);
    }
  });
}
