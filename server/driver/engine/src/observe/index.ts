// Hands each of the autopilot's operations to the code that answers it.
import { done, waiting, type Attempt } from '../request/outcome';
import type { Target } from '../request/target';
import { withQueryCache } from '../selectors';
import { consequence } from './consequence';
import type { ObserveOp } from './contract';
import { fit } from './fit';
import { outline } from './outline';
import { quiet } from './quiet';
import { search } from './search';

export function observe(target: Target, op: ObserveOp): Attempt {
  if (op.name === 'quiet') return quiet(op.quietMs, op.limitMs).then(done);
  // The reply names no element, since the preview of a field may have its password in an attribute.
  const element = target.one();
  if (!element) return waiting();
  return withQueryCache(() => {
    switch (op.name) {
      case 'outline':
        return done(outline(element, op.limit));
      case 'search':
        return done(search(element, op.query, op.limit));
      case 'fit':
        return done(fit(element, op));
      case 'consequence':
        return done(consequence(element, op.submits));
    }
  });
}
