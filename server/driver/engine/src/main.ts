// Installs the page engine in this world, once.
import { dropGuardOf, listenForGestures } from './actionability/guard';
import { nodeById, register } from './elements/registry';
import type { Engine } from './engine';
import { abort, run } from './request/run';
import { slot } from './toolkit-slot';

const engine: Engine = {
  run,
  abort(requestId) {
    abort(requestId);
    dropGuardOf(requestId);
  },
  element: nodeById,
  register,
  record: preferences => slot.toolkit?.record(preferences),
};

// An own property, since an element with this id would show through as an inherited one.
if (!Object.hasOwn(globalThis, '__footlight')) {
  Object.defineProperty(globalThis, '__footlight', { value: engine });
  listenForGestures();
}
