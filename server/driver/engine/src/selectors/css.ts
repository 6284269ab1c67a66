// Matches CSS selectors, with Playwright's pseudo-classes, through open shadow roots.
import { isVisible } from '../aria/visibility';
import { containsText, isInnermost, ownsText, withRange, type Finder } from './by-text';
import { perQuery } from './cache';
import { nativeCss } from './css-native';
import { parseCss, type Argument, type Complex, type Compound, type Pseudo } from './css-parser';
import { boxOf, isElement, matches, parentElement, parentOrHost, previousElement, select } from './dom';
import { isSilent } from './element-text';
import { natively, rejected } from './error';
import { LAYOUT_DISTANCES } from './layout';
import { normalizedTest } from './text-match';
import { inTreeOrder, selectDeep, shadowRootsIn } from './tree';

/** Where a selector is matched. Equal contexts are one object during a query, so they serve as cache keys. */
interface Context {
  /** What `:scope` stands for. */
  scope: Node;
  /** Every compound must match inside this node. It is the scope's parent if the selector names `:scope`. */
  boundary: Node;
  pierce: boolean;
}

type Test = (element: Element, context: Context) => boolean;

interface Matcher {
  test: Test;
  /** Lists the matches, in an order of its own or faster than by testing every element. */
  find?: (context: Context) => Element[];
}

interface Selector extends Required<Matcher> {
  /** Whether `find` would find anything. It stops at the first match. */
  exists: (context: Context) => boolean;
}

interface CompoundSelector extends Required<Matcher> {
  /** Whether `find` would find anything that passes `test` too. */
  some: (context: Context, test?: Test) => boolean;
}

const contextsOf = perQuery<Node, Context[]>(() => []);

function contextFor(scope: Node, boundary: Node, pierce: boolean): Context {
  const known = contextsOf(scope);
  let context = known.find(other => other.boundary === boundary && other.pierce === pierce);
  if (!context) known.push((context = { scope, boundary, pierce }));
  return context;
}

/** The distance of each element that a layout pseudo-class has passed, for the search that is running. */
let distances = new Map<Element, number>();

function withDistances<T>(search: () => T): { result: T; measured: Map<Element, number> } {
  const outer = distances;
  const measured = (distances = new Map<Element, number>());
  try {
    return { result: search(), measured };
  } finally {
    distances = outer;
  }
}

function nearestFirst(search: () => Element[]): Element[] {
  const { result, measured } = withDistances(search);
  const distance = (element: Element) => measured.get(element) ?? Number.MAX_VALUE;
  return measured.size ? result.toSorted((a, b) => distance(a) - distance(b)) : result;
}

const everythingIn = (context: Context, css = '*') => (context.pierce ? selectDeep : select)(context.boundary, css);

function selectorsIn(args: Argument[]): Selector[] {
  return args.map(arg => {
    if (typeof arg !== 'object') throw rejected(`Malformed selector "${arg}"`);
    return compileComplex(arg);
  });
}

function anyOf(selectors: Selector[]): Selector {
  const [only, more] = selectors;
  if (only && !more) return only;
  return {
    test: (element, context) => selectors.some(selector => selector.test(element, context)),
    find: context => inTreeOrder(selectors.flatMap(selector => selector.find(context))),
    exists: context => selectors.some(selector => selector.exists(context)),
  };
}

function allOf(matchers: Matcher[]): Test {
  return (element, context) => matchers.every(matcher => matcher.test(element, context));
}

function compilePseudo({ name, args }: Pseudo): Matcher {
  const expects = (what: string) => rejected(`"${name}" engine expects ${what}`);
  const [first, second] = args;
  const last = args.at(-1);

  if (name === 'scope' || name === 'visible') {
    if (args.length) throw expects('no arguments');
    if (name === 'visible') return { test: isVisible };
    const scopeOf = ({ scope }: Context) => (isElement(scope) ? scope : (scope as Partial<Document>).documentElement);
    return {
      test: (element, context) => element === scopeOf(context),
      find: context => [scopeOf(context)].filter(element => !!element),
    };
  }

  if (name === 'text-matches') {
    if (typeof first !== 'string' || args.length > 2 || typeof (second ?? '') !== 'string') {
      throw expects('a regexp body and optional regexp flags');
    }
    const test = normalizedTest({ regex: first, flags: String(second ?? '') });
    return { test: element => isInnermost(element, test) };
  }

  if (name.includes('text')) {
    if (typeof first !== 'string' || args.length > 1) throw expects('a single string');
    if (name === 'text-is') return { test: ownsText(first) };
    const match = { text: first, exact: false };
    const test = normalizedTest(match);
    const contains = containsText(match);
    return {
      test: element => !isSilent(element) && contains(element) && (name === 'has-text' || isInnermost(element, test)),
    };
  }

  if (name === 'nth-match') {
    if (args.length < 2) throw expects('non-empty selector list and an index argument');
    if (typeof last !== 'number' || last < 1) throw expects('a one-based index as the last argument');
    const { find } = anyOf(selectorsIn(args.slice(0, -1)));
    const chosen = perQuery((context: Context) => find(context)[last - 1] ?? null);
    return { test: (element, context) => element === chosen(context) };
  }

  const distanceBetween = LAYOUT_DISTANCES[name];
  if (distanceBetween) {
    const limit = typeof last === 'number' ? last : undefined;
    const anchorArgs = limit === undefined ? args : args.slice(0, -1);
    if (!anchorArgs.length) throw expects('a selector list and optional maximum distance in pixels');
    const { find } = anyOf(selectorsIn(anchorArgs));
    const anchorsIn = perQuery((context: Context) => find(context).map(anchor => ({ anchor, box: boxOf(anchor) })));
    return {
      test(element, context) {
        const own = boxOf(element);
        let nearest = Infinity;
        for (const { anchor, box } of anchorsIn(context)) {
          if (anchor !== element) nearest = Math.min(nearest, distanceBetween(own, box, limit) ?? Infinity);
        }
        if (nearest < Infinity) distances.set(element, nearest);
        return nearest < Infinity;
      },
    };
  }

  if (!args.length) throw expects('non-empty selector list');
  const { test, find, exists } = anyOf(selectorsIn(args));
  if (name === 'not') return { test: (element, context) => !test(element, context) };
  if (name === 'has') return { test: (element, { pierce }) => exists(contextFor(element, element, pierce)) };
  if (name !== 'light') return { test, find: context => inTreeOrder(find(context)) };
  const light = ({ scope, boundary }: Context) => contextFor(scope, boundary, false);
  return { test: (element, context) => test(element, light(context)), find: context => find(light(context)) };
}

function compileCompound({ css, pseudos }: Compound): CompoundSelector {
  if (css) natively(() => new DocumentFragment().querySelectorAll(css));
  const matchers = pseudos.map(compilePseudo);
  const narrow = css && css !== '*' ? undefined : matchers[0]?.find;
  const passes = allOf(matchers);
  const passesRest = narrow ? allOf(matchers.slice(1)) : passes;
  const candidatesIn = (context: Context) => narrow?.(context) ?? everythingIn(context, css || '*');
  return {
    test: (element, context) =>
      element !== context.boundary && (!css || matches(element, css)) && passes(element, context),
    find: context => candidatesIn(context).filter(element => passesRest(element, context)),
    some: (context, test) =>
      candidatesIn(context).some(element => passesRest(element, context) && (!test || test(element, context))),
  };
}

function parentIn(element: Element, { boundary, pierce }: Context): Element | null {
  if (element === boundary) return null;
  return pierce ? parentOrHost(element) : parentElement(element);
}

/** Whether the element stands in that relation to one that passes `test`. */
function related(combinator: Compound['combinator'], test: Test): Test {
  const step =
    combinator === ' ' || combinator === '>'
      ? parentIn
      : (element: Element, context: Context) => (element === context.boundary ? null : previousElement(element));
  if (combinator === '>' || combinator === '+') {
    return (element, context) => {
      const neighbour = step(element, context);
      return !!neighbour && test(neighbour, context);
    };
  }
  // Each element on a path is asked once, or long lists and deep trees would take quadratic time.
  const answersIn = perQuery<Context, Map<Element, boolean>>(() => new Map());
  return (element, context) => {
    const answers = answersIn(context);
    const path: Element[] = [];
    let answer: boolean | undefined;
    for (let at = step(element, context); at && answer === undefined; at = step(at, context)) {
      path.push(at);
      answer = answers.get(at) ?? (test(at, context) || undefined);
    }
    for (const passed of path) answers.set(passed, !!answer);
    return !!answer;
  };
}

function compileComplex(complex: Complex): Selector {
  const { test, find, some } = complex
    .map(compound => ({ ...compileCompound(compound), combinator: compound.combinator }))
    .reduce((before, subject) => {
      const follows = related(subject.combinator, before.test);
      return {
        ...subject,
        test: (element, context) => subject.test(element, context) && follows(element, context),
        find: context => subject.find(context).filter(element => follows(element, context)),
        some: context => subject.some(context, follows),
      };
    });
  const namesScope = complex.some(compound => compound.pseudos.some(pseudo => pseudo.name === 'scope'));
  const widen = (context: Context) => {
    const parent = namesScope && parentOrHost(context.scope);
    return parent ? contextFor(context.scope, parent, context.pierce) : context;
  };
  // Only a sibling combinator leads out of the scope, so without one there is no need to search its parent.
  const native = namesScope ? nativeCss([complex]) : undefined;
  return {
    test: (element, context) => test(element, widen(context)),
    find: context => findNatively(native, context) ?? nearestFirst(() => find(widen(context))),
    exists(context) {
      const found = findNatively(native, context);
      return found ? found.length > 0 : withDistances(() => some(widen(context))).result;
    },
  };
}

function findNatively(native: ReturnType<typeof nativeCss>, { scope, pierce }: Context): Element[] | undefined {
  if (!native || scope === document.documentElement || (pierce && shadowRootsIn(scope).length)) return undefined;
  if (isElement(scope)) return select(scope, native.inElement);
  return scope === document ? select(scope, native.inDocument) : undefined;
}

export function byCss(source: string, pierce: boolean): Finder {
  const list = parseCss(source);
  const { find } = anyOf(selectorsIn(list));
  const native = nativeCss(list);
  const isOfElementAlone = pierce && list.every(([only, more]) => !more && !only?.pseudos.length);
  return withRange(isOfElementAlone ? 'descendants' : undefined, scope => {
    const context = contextFor(scope, scope, pierce);
    return findNatively(native, context) ?? find(context);
  });
}
