// Writes locators that match one element alone, best first. Each is tried on the page before it is offered.
import { queryAll, withQueryCache } from '../selectors';
import { perQuery } from '../selectors/cache';
import { isConnected, parentOrHost, rootOf, tagOf } from '../selectors/dom';
import type { Step } from '../steps';
import { bareRole, byTag, cssSteps, DEFAULT_ORDER, roleWithText, stepsBy, type Strategy } from './candidates';

export interface GeneratorOptions {
  testIdAttribute?: string;
  /** Puts the test id before every other strategy. */
  preferTestId?: boolean;
  order?: Strategy[];
}

/** How many ancestors to try as the start of a chain. */
const ANCHOR_LIMIT = 6;

// The elements of one strict-mode error share most of their candidates.
const matchesFrom = perQuery((root: Node) => perQuery((steps: string) => queryAll(JSON.parse(steps) as Step[], root)));

/** Lazy, so that a caller who wants only the best pays for no more. Use it within one `withQueryCache`. */
export function* rankedLocators(element: Element, options: GeneratorOptions = {}): Generator<Step[]> {
  const { testIdAttribute = 'data-testid', preferTestId, order = DEFAULT_ORDER } = options;
  const strategies = new Set<Strategy>(preferTestId ? ['testId', ...order] : order);
  const root = isConnected(element) ? document : rootOf(element, { composed: true });
  const find = (steps: Step[], scope = root) => matchesFrom(scope)(JSON.stringify(steps));
  const isOnly = (target: Element, steps: Step[], scope = root) => {
    const [first, second] = find(steps, scope);
    return first === target && !second;
  };

  /** The element's own descriptions, a strategy at a time, with the forms of each that are worth trying. */
  const semantic = (target: Element) => [...strategies].map(strategy => stepsBy(strategy, target, testIdAttribute));
  const own = [...semantic(element), bareRole(element)];
  const styled = [...cssSteps(element), byTag(element)];

  function* alone(groups: Step[][], scope = root): Generator<Step> {
    for (const forms of groups) {
      const step = forms.find(form => isOnly(element, [form], scope));
      if (step) yield step;
    }
  }

  function* chained(groups: Step[][], anchorsOf: (ancestor: Element) => Step[][]): Generator<Step[]> {
    let tried = 0;
    for (let ancestor = parentOrHost(element); ancestor && tried < ANCHOR_LIMIT; ancestor = parentOrHost(ancestor)) {
      if (tagOf(ancestor) === 'body') return;
      const [inner] = alone(groups, ancestor);
      // What is ambiguous here is ambiguous further out too.
      if (!inner) return;
      const anchors = anchorsOf(ancestor);
      if (anchors.length) tried++;
      const scope = ancestor;
      const anchor = anchors.find(steps => isOnly(scope, steps));
      if (anchor) yield [...anchor, inner];
    }
  }

  const meaningfulAnchors = (ancestor: Element) => [
    ...[...semantic(ancestor).flat(), ...bareRole(ancestor)].filter(step => step.kind !== 'text').map(step => [step]),
    ...roleWithText(ancestor),
  ];
  const anyAnchors = (ancestor: Element) => [...meaningfulAnchors(ancestor), ...cssSteps(ancestor).map(step => [step])];
  const styledGroups = styled.map(step => [step]);

  for (const step of alone(own)) yield [step];
  yield* chained(own, meaningfulAnchors);
  yield* roleWithText(element).filter(steps => isOnly(element, steps));
  for (const step of alone(styledGroups)) yield [step];
  yield* chained([...own, ...styledGroups], anyAnchors);

  for (const step of [...own.flat(), byTag(element), { kind: 'selector', selector: '*' } as const]) {
    const index = find([step]).indexOf(element);
    if (index < 0) continue;
    yield [step, { kind: 'nth', index }];
    return;
  }
}

/** The best locator for an element. One that no query reaches, as in a closed shadow root, gets its tag. */
export function generateLocator(element: Element, options?: GeneratorOptions): Step[] {
  return withQueryCache(() => {
    const [best] = rankedLocators(element, options);
    return best ?? [byTag(element)];
  });
}
