// Hands each of the inspector's operations to the code that answers it.
import { andThen, done, type Attempt } from '../request/outcome';
import type { Target } from '../request/target';
import { withQueryCache } from '../selectors';
import { assertionsFor } from './assertions';
import type { InspectOp } from './contract';
import { diagnose } from './diagnosis';
import { suggestLocators } from './generator';
import { pickAt, summarize } from './pick';
import { flatTree } from './tree';
import { vocabulary } from './vocabulary';

export function inspect(target: Target, op: InspectOp): Attempt {
  return withQueryCache(() => {
    switch (op.name) {
      case 'elementAt':
        return done(pickAt(op.point));
      case 'summary':
        return target.read(element => done(summarize(element)));
      case 'candidates':
        return target.act(element =>
          done({ locators: suggestLocators(element, op.preferences), assertions: assertionsFor(element) }),
        );
      case 'diagnose':
        return andThen(diagnose(target.request.steps, { ...op, root: target.root() }), done);
      case 'vocabulary':
        return done(vocabulary(target.all(), op));
      case 'tree':
        return done(flatTree(op.limit));
    }
  });
}
