// The handlers of the agent methods' operations.
import { nextFrame } from '../actionability/clock';
import { renderedAncestry } from '../elements/native';
import { nodeById, register } from '../elements/registry';
import { foundInLists, seekInLists } from '../flutter';
import type { Condition, DescribedInFrame } from '../generated';
import type { Handlers } from '../ops/op';
import { andThen, done, waiting } from '../request/outcome';
import { withQueryCache } from '../selectors';
import { inTreeOrder } from '../selectors/tree';
import { frameTimes, keepTimingFrames } from './frame-times';
import { matching } from './match';
import { describe, naming } from './traits';
import { wheelSpot } from './wheel';
import { typeOf } from './widgets';

const LONGEST_LISTED_TEXT = 200;
const LONGEST_TEXT = 10_000;

function list(groups: Condition[][], limit: number): DescribedInFrame[] {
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

/** The top document starts timing its frames when an agent first asks about it. */
function timeFramesOfPage(): void {
  if (window.parent === window) keepTimingFrames();
}

// No reply names its element, since the preview of a field may have its password in an attribute.
export const agentHandlers = {
  agentElements(_, op) {
    timeFramesOfPage();
    naming.testIdAttribute = op.testIdAttribute;
    const found = withQueryCache(() => list(op.groups, op.limit));
    if (!op.seek) return done(found);
    const shown = nodeById(found.find(({ visible }) => visible)?.element ?? 0);
    const search: Promise<unknown> | undefined = shown
      ? foundInLists(shown as Element)
      : seekInLists(JSON.stringify(op.groups));
    return andThen(search, () => done(found));
  },
  agentElement(target, op) {
    timeFramesOfPage();
    naming.testIdAttribute = op.testIdAttribute;
    target.requireAttached();
    const element = target.one();
    if (!element) return waiting();
    return withQueryCache(() => done({ ...describe(element, typeOf(element), LONGEST_TEXT), groups: [] }));
  },
  wheelSpot(target, op) {
    timeFramesOfPage();
    const container = target.request.root === undefined ? undefined : target.one();
    return withQueryCache(() => done(wheelSpot(container, op.sideways)));
  },
  framesDrawn: () =>
    nextFrame()
      .then(nextFrame)
      .then(() => done()),
  frameTimes(_, op) {
    timeFramesOfPage();
    return frameTimes(op.windowMs).then(done);
  },
} satisfies Partial<Handlers>;
