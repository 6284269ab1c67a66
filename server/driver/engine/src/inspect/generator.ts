// Writes locators that match one element alone, best first. Each is tried on the page before it is offered.
import { isInFlutterList } from '../flutter';
import type { Step } from '../generated';
import { withQueryCache } from '../selectors';
import { isConnected, rootOf } from '../selectors/dom';
import { anchored, meaningfulAnchors, roleWithText, styledAnchors, type Anchors } from './anchors';
import { bareRole, byTag, css, cssSteps, DEFAULT_ORDER, meaningfulRole, stepsBy, type Strategy } from './candidates';
import { byKindAndText, captionOrSelf, upFromText } from './containers';
import { find, isOnly, take } from './search';
import { columnSteps, isInLoneRow } from './table-rows';

export interface GeneratorOptions {
  testIdAttribute?: string;
  /** Puts the test id before every other strategy. */
  preferTestId?: boolean;
  /** The strategies that it leaves out come after it. */
  order?: Strategy[];
}

const MOST_OFFERED = 6;

/** `Item 8` may match one row now, and also `Item 80` once a lazy list has made that. */
function exactFirst(steps: Step[]): Step[] {
  const isExact = (step: Step) => {
    const match = step.kind === 'role' ? step.name : 'match' in step ? step.match : undefined;
    return match !== undefined && 'exact' in match && match.exact;
  };
  // Three forms start with the lasting part of a text that changes, which stays the best.
  return steps.length > 2 ? steps : [...steps.filter(isExact), ...steps.filter(step => !isExact(step))];
}

/** The kinds of locator for one element. Each is lazy, so that a caller who wants only the best pays for no more. */
class Locators {
  private readonly root: Node;
  /** For each strategy, the forms that are worth trying. */
  private readonly forms: Step[][];
  private readonly anchors: Anchors;

  constructor(
    private readonly element: Element,
    { testIdAttribute = 'data-testid', preferTestId, order = [] }: GeneratorOptions,
  ) {
    const strategies = [
      ...new Set<Strategy>([...(preferTestId ? ['testId' as const] : []), ...order, ...DEFAULT_ORDER]),
    ];
    this.root = isConnected(element) ? document : rootOf(element, { composed: true });
    const forms = strategies.map(strategy => stepsBy(strategy, element, testIdAttribute));
    this.forms = isInFlutterList(element) ? forms.map(exactFirst) : forms;
    this.anchors = meaningfulAnchors(strategies, testIdAttribute);
  }

  private get semanticSteps(): Step[] {
    return [...this.forms.flat(), ...bareRole(this.element)];
  }

  private *unique(locators: Step[][]): Generator<Step[]> {
    for (const steps of locators) if (isOnly(this.element, steps, this.root)) yield steps;
  }

  *throughRow(): Generator<Step[]> {
    const tails = (isInLoneRow(this.element) ? this.semanticSteps : columnSteps(this.element)).map(step => [step]);
    const rows: Anchors = ancestor => (meaningfulRole(ancestor) === 'row' ? this.anchors(ancestor) : []);
    if (tails.length) yield* anchored(this.element, tails, rows, this.root);
  }

  /** One for each strategy. */
  *direct(): Generator<Step[]> {
    for (const forms of this.forms) yield* take(this.unique(forms.map(step => [step])), 1);
  }

  byRoleAlone(): Generator<Step[]> {
    return this.unique(bareRole(this.element).map(step => [step]));
  }

  *chained(): Generator<Step[]> {
    const tails = this.semanticSteps.map(step => [step]);
    yield* anchored(this.element, tails, this.anchors, this.root);
    yield* take(this.unique(roleWithText(this.element)), 1);
  }

  /** For an element whose double is hidden, as in a menu for phones. */
  visibleOne(): Generator<Step[]> {
    const steps = this.forms.flat().filter(step => step.kind !== 'role');
    return this.unique(steps.slice(0, 2).map(step => [step, { kind: 'visible', visible: true }]));
  }

  styled(): Generator<Step[]> {
    return this.unique(cssSteps(this.element).map(step => [step]));
  }

  *styledChains(): Generator<Step[]> {
    const anchors: Anchors = ancestor => [...this.anchors(ancestor), ...styledAnchors(ancestor)];
    for (const steps of [this.semanticSteps, [...cssSteps(this.element), byTag(this.element)]]) {
      const tails = steps.map(step => [step]);
      yield* anchored(this.element, tails, anchors, this.root);
    }
    yield* this.unique([[byTag(this.element)]]);
  }

  *byInnerText(): Generator<Step[]> {
    const tails = byKindAndText(this.element);
    yield* this.unique(tails);
    yield* this.unique(upFromText(this.element));
    if (tails.length) yield* anchored(this.element, tails, this.anchors, this.root);
  }

  *positional(): Generator<Step[]> {
    for (const step of [...this.semanticSteps, ...cssSteps(this.element), byTag(this.element), css('*')]) {
      const index = find([step], this.root).indexOf(this.element);
      if (index >= 0) yield [step, { kind: 'nth', index }];
    }
  }

  *ranked(): Generator<Step[]> {
    yield* this.throughRow();
    yield* this.direct();
    yield* this.byRoleAlone();
    yield* this.chained();
    yield* this.visibleOne();
    yield* this.styled();
    yield* this.styledChains();
    yield* this.byInnerText();
    yield* this.positional();
  }
}

/** The best locator for an element. One that no query reaches, as in a closed shadow root, gets its tag. */
export function generateLocator(element: Element, options: GeneratorOptions = {}): Step[] {
  return withQueryCache(() => take(new Locators(captionOrSelf(element), options).ranked(), 1)[0] ?? [byTag(element)]);
}

/** A few locators of different kinds to choose from. The weaker kinds are offered only for want of better. */
export function suggestLocators(element: Element, options: GeneratorOptions): Step[][] {
  return withQueryCache(() => {
    const locators = new Locators(captionOrSelf(element), options);
    const offered = [...take(locators.throughRow(), 1), ...locators.direct()].slice(0, MOST_OFFERED - 1);
    const add = (source: Iterable<Step[]>, count: number) =>
      offered.push(...take(source, Math.min(count, MOST_OFFERED - offered.length)));

    if (!offered.length) add(locators.byRoleAlone(), 1);
    if (offered.length < MOST_OFFERED - 1) add(locators.chained(), offered.length ? 1 : 2);
    if (!offered.length) add(locators.visibleOne(), 1);
    add(locators.styled(), 1);
    if (offered.length < 2) add(locators.styledChains(), 1);
    if (!offered.length) add(locators.byInnerText(), 1);
    if (!offered.length) add(locators.positional(), 1);
    return [...new Map(offered.map(steps => [JSON.stringify(steps), steps])).values()];
  });
}
