// Finds the link of a chain at which the matches run out, and guesses what that link, or one before it, should be.
import { isVisible } from '../../aria/visibility';
import { renderedAncestry } from '../../elements/native';
import type { Step, TextMatch } from '../../generated';
import { excerpt, hasOwnText, meaningfulRole, textOf } from '../candidates';
import { generateLocator } from '../generator';
import { ancestorsOf } from '../search';
import { whyHidden } from './hidden';
import { likeliest, tryFind, type Mend, type Situation } from './mend';
import { mendSelector } from './mend-selector';
import { isGetBy, literalOf, mendGetBy } from './mend-text';
import { likeliestRows, shortlist } from './shortlist';
import { likenessTo, RELATED } from './similarity';
import { survey } from './survey';
import { capitalize, mention, quote, quoteMatch, soughtBy, TEXT_NOUNS, withArticle } from './wording';

/** A link that matches something is less likely to be the mistake. */
const EARLIER_LINK = 0.8;

export const isSearch = (step: Step) => isGetBy(step) || step.kind === 'selector' || step.kind === 'chain';

/** `a.locator(b)` without its `a` is `b`, since `page.locator` takes only a string. */
function asStart(steps: Step[]): Step[] {
  const [first, ...rest] = steps;
  return first?.kind === 'chain' ? [...first.locator, ...rest] : steps;
}

function matchesIn(steps: Step[], scopes: Node[]): Element[] {
  return [...new Set(scopes.flatMap(scope => tryFind(steps, scope)))];
}

/** The index of the first step after which nothing matches, or -1. */
export function brokenLink(steps: Step[], scopes: Node[]): number {
  if (matchesIn(steps, scopes).length) return -1;
  return steps.findIndex((_, index) => !matchesIn(steps.slice(0, index + 1), scopes).length);
}

/** Whole chains, each with one thing changed. */
export function mendChain(steps: Step[], scopes: Node[], situation: Situation): Mend[] {
  const broken = brokenLink(steps, scopes);
  if (broken < 0) return [];
  const mends = [
    ...mendAt(broken, steps, scopes, situation),
    ...mendScope(broken, steps, scopes, situation),
    ...skipScope(broken, steps),
  ];
  const isMended = mends.some(mend => mend.confidence > EARLIER_LINK && matchesIn(mend.steps, scopes).length === 1);
  if (isMended) return mends;
  steps.forEach((step, index) => {
    // An earlier link may have matched the wrong thing, and a later one may offer another way.
    const weight = index < broken ? EARLIER_LINK : index > broken && step.kind === 'or' ? 1 : 0;
    if (!weight) return;
    for (const mend of likeliest(mendAt(index, steps, scopes, situation), 3)) {
      mends.push({ ...mend, confidence: mend.confidence * weight });
    }
  });
  return mends;
}

export function mendAt(index: number, steps: Step[], scopes: Node[], situation: Situation): Mend[] {
  const before = steps.slice(0, index);
  const step = steps[index] as Step;
  const after = steps.slice(index + 1);
  const matches = matchesIn(before, scopes);
  const inside = index ? matches : scopes;
  const mends = isGetBy(step)
    ? mendGetBy(step, inside, situation)
    : step.kind === 'selector'
      ? [...mendSelector(step.selector, shortlist(inside, step.selector)), ...mendPlainText(step.selector, inside)]
      : 'locator' in step
        ? mendChain(step.locator, /^(has|chain)$/.test(step.kind) ? inside : scopes, situation).map(mend => ({
            ...mend,
            steps: [{ ...step, locator: mend.steps }],
          }))
        : [];
  if (matches.length && !matchesIn([...before, step], scopes).length)
    mends.push(...mendFilter(step, matches, before, situation));
  return mends.map(mend => ({ ...mend, steps: [...before, ...mend.steps, ...after] }));
}

/** `locator('Sign in')`. */
function mendPlainText(selector: string, scopes: Node[]): Mend[] {
  const steps: Step[] = [{ kind: 'text', match: { text: selector, exact: true } }];
  const reason = `${quote(selector)} is a text on the page, but locator() reads it as CSS.`;
  return /^[\p{L}\d ]+$/u.test(selector) && matchesIn(steps, scopes).length
    ? [{ steps, confidence: 0.88, reason }]
    : [];
}

/** For a step that rules out all of `matches`. */
function mendFilter(step: Step, matches: Element[], before: Step[], situation: Situation): Mend[] {
  const [first] = matches as [Element];
  const count = matches.length;
  const subject = count === 1 ? capitalize(mention(first)) : `Each of the ${count} matches`;
  const without = (confidence: number, reason: string): Mend => ({ steps: [], confidence, reason });
  switch (step.kind) {
    case 'nth': {
      const reason = `There ${count === 1 ? 'is only 1 match' : `are only ${count} matches`}, so nth(${step.index}) is out of range: it counts from 0.`;
      const steps: Step[] = count === 1 ? [] : [{ kind: 'nth', index: step.index < 0 ? 0 : -1 }];
      return [{ steps, confidence: count === 1 || step.index === count ? 0.88 : 0.75, reason }];
    }
    case 'visible':
      return [without(0.88, step.visible ? `${subject} is hidden: ${whyHidden(first)}.` : `${subject} is visible.`)];
    case 'hasText':
      return [
        ...mendHasText(step.match, matches, situation),
        without(0.55, `No ${soughtBy(before)} has the text ${quoteMatch(step.match)}.`),
      ];
    case 'hasNotText':
      return [without(0.7, `${subject} has the text ${quoteMatch(step.match)}, so hasNotText rules it out.`)];
    case 'hasNot':
      return [without(0.7, `${subject} has ${withArticle(soughtBy(step.locator))} in it, so hasNot rules it out.`)];
    case 'and':
      return [without(0.6, `No ${soughtBy(before)} is also ${withArticle(soughtBy(step.locator))}.`)];
    case 'within':
      return [without(0.7, `${capitalize(mention(first))} is not inside the ${soughtBy(step.locator)}.`)];
    case 'has':
      return [
        ...mendHas(step.locator, matches),
        without(0.55, `No ${soughtBy(before)} has ${withArticle(soughtBy(step.locator))} in it.`),
      ];
    default:
      return [];
  }
}

/** The inner locator is looked for inside each match, so it must not start from further out. */
function mendHas(inner: Step[], matches: Element[]): Mend[] {
  const start = inner.findIndex(
    (step, index) => index > 0 && isSearch(step) && matchesIn(inner.slice(index), matches).length,
  );
  if (start < 0) return [];
  const reason = `The locator in has is looked for inside each match, where there is no ${soughtBy(inner.slice(0, start))}.`;
  return [{ steps: [{ kind: 'has', locator: asStart(inner.slice(start)) }], confidence: 0.85, reason }];
}

function mendHasText(written: TextMatch, all: Element[], situation: Situation): Mend[] {
  const wanted = literalOf(written).text;
  const likeness = likenessTo(wanted, false);
  const matches = likeliestRows(all, wanted);
  const elements = [...matches, ...shortlist(matches, wanted)];
  const texts = new Set([...elements.filter(hasOwnText), ...matches].map(textOf));
  const respelt = [...texts]
    .map(text => ({ text, confidence: likeness(text).score }))
    .filter(({ confidence }) => confidence >= RELATED)
    .map(({ text, confidence }): Mend => ({
      steps: [{ kind: 'hasText', match: { text: excerpt(text), exact: false } }],
      confidence,
      reason: `The text is ${quote(text)}, not ${quoteMatch(written)}.`,
    }));
  const inAttributes = survey(elements, [situation.preferences.testIdAttribute]).flatMap(({ kind, text }): Mend[] => {
    if (kind === 'role' || kind === 'text' || kind === 'testId' || kind === 'attribute') return [];
    if (likeness(text).score < 0.9) return [];
    const reason = `${quote(text)} is ${withArticle(TEXT_NOUNS[kind])}, and hasText reads only text.`;
    return [{ steps: [{ kind: 'has', locator: [{ kind, match: { text, exact: false } }] }], confidence: 0.8, reason }];
  });
  return likeliest([...respelt, ...inAttributes], 5);
}

/** For a link that is right, but is looked for in the wrong place. */
function mendScope(broken: number, steps: Step[], scopes: Node[], situation: Situation): Mend[] {
  const start = steps.findLastIndex((step, index) => index <= broken && isSearch(step));
  if (start < 1) return [];
  const [outer, rest] = [steps.slice(0, start), steps.slice(start)];
  const found = matchesIn(rest, scopes);
  const [first] = found;
  if (!first) return [];

  const places = matchesIn(outer, scopes);
  const complaint = (element: Element) =>
    places.includes(element)
      ? `The ${soughtBy(outer)} is itself ${mention(element)}, and the next link looks only inside it.`
      : `${capitalize(mention(element))} is ${whereIs(element)}, not inside the ${soughtBy(outer)}.`;
  // Leaves out one link after another, from the innermost.
  const mends = outer.flatMap((step, index): Mend[] => {
    const shorter = asStart([...outer.slice(0, index), ...rest]);
    const [match] = isSearch(step) ? matchesIn(shorter, scopes) : [];
    return match ? [{ steps: shorter, confidence: index ? 0.8 : 0.78, reason: complaint(match) }] : [];
  });
  const neighbour = found.length > 1 && scopes[0] === situation.root && soleNeighbour(places, found);
  if (neighbour) {
    const reason = `${capitalize(mention(neighbour))} is next to the ${soughtBy(outer)}, not inside it.`;
    mends.push({ steps: generateLocator(neighbour, situation.preferences), confidence: 0.76, reason });
  }
  return mends;
}

/** For a container that is not there, when what was to be found in it is. */
function skipScope(broken: number, steps: Step[]): Mend[] {
  const next = steps.findIndex((step, index) => index > broken && isSearch(step));
  if (next < 0 || !isSearch(steps[broken] as Step)) return [];
  const reason = `There is no ${soughtBy(steps.slice(0, broken + 1))}, but the rest of the locator matches without it.`;
  return [{ steps: asStart(steps.toSpliced(broken, next - broken)), confidence: 0.65, reason }];
}

/** The one of `found` that shares a row or a card with the place, as in `getByText('Ada').getByRole('button')`. */
function soleNeighbour([place, another]: Element[], found: Element[]): Element | undefined {
  if (!place || another) return undefined;
  const shown = found.filter(isVisible).map(element => ({ element, ancestry: renderedAncestry(element) }));
  for (const ancestor of ancestorsOf(place).slice(0, 4)) {
    const [only, more] = shown.filter(({ ancestry }) => ancestry.includes(ancestor));
    if (only) return more ? undefined : only.element;
  }
  return undefined;
}

function whereIs(element: Element): string {
  const landmark = /^(banner|complementary|contentinfo|dialog|form|group|menu|navigation|region|table|tabpanel)$/;
  const place = ancestorsOf(element).find(ancestor => landmark.test(meaningfulRole(ancestor) ?? ''));
  return place ? `in ${mention(place)}` : 'on the page';
}
