// The handlers of the inspector's operations. None of them changes the page.
import type { Handlers, OpNamed } from '../ops/op';
import { andThen, done } from '../request/outcome';
import type { Target } from '../request/target';
import { withQueryCache } from '../selectors';
import { assertionsFor } from './assertions';
import { clues } from './clues';
import { diagnose } from './diagnosis';
import type { Situation } from './diagnosis/mend';
import { suggestLocators } from './generator';
import { internalsOf } from './internals';
import { pickAt, summarize } from './pick';
import { flatTree } from './tree';
import { vocabulary } from './vocabulary';

function situationOf(target: Target, { demand, preferences }: OpNamed<'diagnose' | 'clues'>): Situation {
  return { ...demand, preferences, root: target.root() };
}

export const inspectHandlers = {
  elementAt: (_, op) => withQueryCache(() => done(pickAt(op.point))),
  summary: target => withQueryCache(() => target.read(element => done(summarize(element)))),
  candidates: (target, op) =>
    withQueryCache(() =>
      target.act(element =>
        done({ locators: suggestLocators(element, op.preferences), assertions: assertionsFor(element) }),
      ),
    ),
  diagnose: (target, op) =>
    withQueryCache(() => andThen(diagnose(target.request.steps, situationOf(target, op)), done)),
  clues: (target, op) => withQueryCache(() => done(clues(target.request.steps, situationOf(target, op)))),
  internals: target => withQueryCache(() => target.read(element => done(internalsOf(element)))),
  vocabulary: (target, op) => withQueryCache(() => done(vocabulary(target.all(), op))),
  tree: (_, op) => withQueryCache(() => done(flatTree(op.limit, op.words))),
} satisfies Partial<Handlers>;
