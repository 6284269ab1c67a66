// The handlers of the autopilot's operations. None of them changes the page, and only `field` can give a password.
import type { JsonValue } from '../generated';
import type { Handlers } from '../ops/op';
import { done, waiting, type Attempt } from '../request/outcome';
import type { Target } from '../request/target';
import { withQueryCache } from '../selectors';
import { consequence } from './consequence';
import { field } from './field';
import { fit } from './fit';
import { outline } from './outline';
import { quiet } from './quiet';
import { search } from './search';
import { noteListeners } from './targets';
import { textSpan } from './text-span';

/** Unlike `target.read`, it names no element, since the preview of a field may have its password in an attribute. */
function look(target: Target, answer: (element: Element) => JsonValue): Attempt {
  const element = target.one();
  return element ? done(withQueryCache(() => answer(element))) : waiting();
}

export const observeHandlers = {
  outline: (target, op) => look(target, root => outline(root, op.limit, target.request.root !== undefined)),
  search: (target, op) => look(target, root => search(root, op.query, op.limit)),
  fit: (target, op) => look(target, root => fit(root, op)),
  consequence: (target, op) => look(target, element => consequence(element, op.submits)),
  field(target) {
    target.requireAttached();
    return look(target, field);
  },
  textSpan: (target, op) => look(target, element => textSpan(element, op.words)),
  noteListeners(_, op) {
    noteListeners(op.listeners);
    return done();
  },
  quiet: (_, op) => quiet(op.quietMs, op.limitMs).then(done),
} satisfies Partial<Handlers>;
