// Hands each of the agent methods' operations to the code that answers it.
import { nextFrame } from '../actionability/clock';
import { renderedAncestry } from '../elements/native';
import { nodeById, register } from '../elements/registry';
import { foundInLists, seekInLists } from '../flutter';
import { andThen, done, waiting, type Attempt } from '../request/outcome';
import type { Target } from '../request/target';
import { withQueryCache } from '../selectors';
import { inTreeOrder } from '../selectors/tree';
import type { AgentOp, Condition, Described } from './contract';
import { frameTimes, keepTimingFrames } from './frame-times';
import { matching } from './match';
import { describe, naming } from './traits';
import { wheelPoint } from './wheel';
import { typeOf } from './widgets';

const LONGEST_LISTED_TEXT = 200;
const LONGEST_TEXT = 10_000;

function list(groups: Condition[][], limit: number): Described[] {
  const matches = groups.map(conditions => new Set(matching(conditions)));
  const all = matches.flatMap(found => [...found]);
  const elements = new Set((groups.length > 1 ? inTreeOrder(all) : all).slice(0, limit));
  return [...elements].map(element => {
    const parent = renderedAncestry(element).find(at => at !== element && elements.has(at));
    return {
      ...describe(element, typeOf(element), LONGEST_LISTED_TEXT),
      parent: parent && register(parent),
      groups: matches.flatMap((found, index) => (found.has(element) ? index : [])),
    };
  });
}

// No reply names its element, since the preview of a field may have its password in an attribute.
export function agent(target: Target, op: AgentOp): Attempt {
  if (op.name !== 'framesDrawn' && window.parent === window) keepTimingFrames();
  switch (op.name) {
    case 'agentElements': {
      naming.testIdAttribute = op.testIdAttribute;
      const found = withQueryCache(() => list(op.groups, op.limit));
      if (!op.seek) return done(found);
      const shown = nodeById(found.find(({ visible }) => visible)?.element ?? 0);
      const search: Promise<unknown> | undefined = shown
        ? foundInLists(shown as Element)
        : seekInLists(JSON.stringify(op.groups));
      return andThen(search, () => done(found));
    }
    case 'agentElement': {
      naming.testIdAttribute = op.testIdAttribute;
      target.requireAttached();
      const element = target.one();
      if (!element) return waiting();
      return withQueryCache(() => done({ ...describe(element, typeOf(element), LONGEST_TEXT), groups: [] }));
    }
    case 'wheelPoint': {
      const container = target.request.root === undefined ? undefined : target.one();
      return withQueryCache(() => done(wheelPoint(container, op.sideways)));
    }
    case 'framesDrawn':
      return nextFrame()
        .then(nextFrame)
        .then(() => done());
    case 'frameTimes':
      return frameTimes(op.windowMs).then(done);
  }
}
