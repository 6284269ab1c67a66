// Installs the page engine, once for each document.
import { dropGuardOf, listenForGestures } from './actionability/guard';
import { nodeById, register } from './elements/registry';
import type { Engine } from './engine';
import { abort, run } from './request/run';
import { slot } from './toolkit-slot';

// A frame's first document may take over the window of its blank one, and so this world. The property must be an own
// one, since an element with this id would show through as inherited.
const earlier = Object.getOwnPropertyDescriptor(globalThis, '__footlight')?.value as Engine | undefined;

const engine: Engine = {
  document,
  run,
  abort(requestId) {
    abort(requestId);
    dropGuardOf(requestId);
    earlier?.abort(requestId);
  },
  element: nodeById,
  register,
  record: preferences => slot.toolkit?.record(preferences),
};

if (earlier?.document !== document) {
  earlier?.record(null);
  Object.defineProperty(globalThis, '__footlight', { value: engine, configurable: true });
  listenForGestures();
}
