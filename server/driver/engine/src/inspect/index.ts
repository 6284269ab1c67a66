// The handlers of the inspector's operations. None of them changes the page.
import type { Handlers } from '../ops/op';
import { andThen, done } from '../request/outcome';
import { withQueryCache } from '../selectors';
import { assertionsFor } from './assertions';
import { diagnose } from './diagnosis';
import { suggestLocators } from './generator';
import { pickAt, summarize } from './pick';
import { flatTree } from './tree';
import { vocabulary } from './vocabulary';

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
    withQueryCache(() => andThen(diagnose(target.request.steps, { ...op, root: target.root() }), done)),
  vocabulary: (target, op) => withQueryCache(() => done(vocabulary(target.all(), op))),
  tree: (_, op) => withQueryCache(() => done(flatTree(op.limit))),
} satisfies Partial<Handlers>;
