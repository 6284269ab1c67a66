// Installs the page engine in this world, once.
import { dropGuardOf, listenForGestures } from './actionability/guard';
import { nodeById, register } from './elements/registry';
import type { Engine } from './engine';
import { record } from './recorder';
import { abort, run } from './request/run';

const engine: Engine = {
  run,
  abort(requestId) {
    abort(requestId);
    dropGuardOf(requestId);
  },
  element: nodeById,
  register,
  record,
};

// An own property, since an element with this id would show through as an inherited one.
if (!Object.hasOwn(globalThis, '__footlight')) {
  Object.defineProperty(globalThis, '__footlight', { value: engine });
  listenForGestures();
}
