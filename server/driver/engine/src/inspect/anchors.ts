// Starts a chain at an ancestor that means something: a dialog, a form, or the row that holds a certain text.
import { nameOf } from '../aria/name';
import { isVisible } from '../aria/visibility';
import type { Step } from '../generated';
import { perQuery } from '../selectors/cache';
import {
  childElements,
  matches,
  nextElement,
  previousElement,
  selectFirst,
  shadowOf,
  tagOf,
  wordSet,
} from '../selectors/dom';
import { ownTexts } from '../selectors/element-text';
import { normalizeWhiteSpace } from '../selectors/text-match';
import {
  bareRole,
  byTag,
  classSteps,
  excerpt,
  identitySteps,
  meaningfulRole,
  stepsBy,
  type Strategy,
} from './candidates';
import { isVolatile } from './durable';
import { ancestorsOf, find, isOnly } from './search';

/** The ways to find an ancestor, best first. */
export type Anchors = (ancestor: Element) => Step[][];

const ANCESTORS_TRIED = 8;
const KEYS_TRIED = 3;
/** A container with more elements than this is no row or card, and only a heading can stand for it. */
const ITEM_SIZE = 120;

/** Roles of which a page tends to have one. */
const PLACES = wordSet(
  'alert alertdialog banner complementary contentinfo dialog form grid listbox main menu menubar navigation ' +
    'radiogroup search status table tablist tabpanel toolbar tree treegrid',
);
/** Roles that repeat, and are told apart by what they hold. */
const ITEMS = wordSet('alert article dialog figure group listitem menuitem option row tabpanel treeitem');
/** Their names are all their content run together. */
const UNFIT = wordSet('cell gridcell row rowgroup');

const TITLES = 'h1, h2, h3, h4, h5, h6, legend, summary, caption, figcaption, th, [role=heading], [role=rowheader]';
const WORDLESS = 'select, textarea, script, style, noscript, svg';

/** The texts in a container that are most likely to be its own: titles first, and buttons and numbers last. */
export const keyTexts = perQuery((container: Element): string[] => {
  const keys: { text: string; isTitle: boolean; rank: number }[] = [];
  let budget = ITEM_SIZE;
  // The next row of empty fields will have the same "Remove".
  const isRowOfFields = matches(container, 'tr, [role=row]') && !!selectFirst(container, 'input[type=text]');
  const visit = (element: Element, inTitle: boolean, inButton: boolean) => {
    if (budget-- <= 0 || matches(element, WORDLESS)) return;
    const isTitle = inTitle || matches(element, TITLES);
    const isButton = inButton || matches(element, 'button, input, [role=button]');
    const shadow = shadowOf(element);
    const runs = [...ownTexts(element), ...(shadow ? ownTexts(shadow) : [])];
    const text = runs.map(normalizeWhiteSpace).find(run => /[\p{L}\d]/u.test(run));
    if (text && !(isButton && isRowOfFields) && isVisible(element)) {
      const rank = isVolatile(text) ? 4 : !/\p{L}/u.test(text) ? 3 : isTitle ? 0 : isButton ? 2 : 1;
      keys.push({ text: excerpt(text), isTitle, rank });
    }
    for (const child of [...childElements(element), ...(shadow ? childElements(shadow) : [])]) {
      visit(child, isTitle, isButton);
    }
  };
  visit(container, false, false);
  if (budget < 0) return keys.flatMap(key => (key.isTitle ? [key.text] : [])).slice(0, 1);

  const neighbours = [previousElement(container), nextElement(container)]
    .filter(other => other !== null)
    .filter(other => tagOf(other) === tagOf(container));
  const isShared = (text: string) =>
    neighbours.some(other => find([{ kind: 'text', match: { text, exact: true } }], other).length > 0);
  const ranked = keys.map(key => ({ text: key.text, rank: key.rank + (isShared(key.text) ? 5 : 0) }));
  return [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(key => key.text))].slice(0, KEYS_TRIED);
});

/** `base`, narrowed by a text in the container. The exact form tells "Order 1" from "Order 12". */
export function keyedBy(base: Step, container: Element): Step[][] {
  return keyTexts(container).flatMap((text): Step[][] => {
    const match = { text, exact: false };
    const exactly: Step[] = [base, { kind: 'has', locator: [{ kind: 'text', match: { text, exact: true } }] }];
    const isRow = base.kind === 'role' && base.role === 'row';
    return [isRow ? [{ ...base, name: match }] : [base, { kind: 'hasText', match }], exactly];
  });
}

export function meaningfulAnchors(order: Strategy[], testIdAttribute: string): Anchors {
  return ancestor => {
    const role = meaningfulRole(ancestor) ?? '';
    const strategies = order.filter(strategy => strategy !== 'text' && !(strategy === 'role' && UNFIT.has(role)));
    return [
      ...strategies.flatMap(strategy => stepsBy(strategy, ancestor, testIdAttribute)).map(step => [step]),
      ...(PLACES.has(role) ? [bareRole(ancestor)] : []),
      ...(ITEMS.has(role) ? keyedBy({ kind: 'role', role }, ancestor) : []),
    ];
  };
}

export const styledAnchors: Anchors = ancestor => {
  const isSection = matches(ancestor, 'form, section, details, fieldset, label, g') || tagOf(ancestor).includes('-');
  const kinds = [...(isSection ? [byTag(ancestor)] : []), ...classSteps(ancestor).slice(0, 2)];
  const [kind] = kinds;
  return [...[...identitySteps(ancestor), ...kinds].map(step => [step]), ...(kind ? keyedBy(kind, ancestor) : [])];
};

/** The element itself, if it is a list item or a card: known by its role and the text in it. */
export function roleWithText(element: Element): Step[][] {
  const isNamedWell = nameOf(element) && !UNFIT.has(meaningfulRole(element) ?? '');
  return isNamedWell ? [] : bareRole(element).flatMap(role => keyedBy(role, element));
}

/** Chains that match the element alone, each ending in one of `tails`, from the nearest ancestor outwards. */
export function* anchored(element: Element, tails: Step[][], anchorsOf: Anchors, root: Node): Generator<Step[]> {
  const ancestors = ancestorsOf(element);
  const isNoRival = (match: Element) => ancestors.includes(match) || !isVisible(match);
  // An anchor that fits other places too may still do under a second one, as with the same row in two tables.
  const longerTails: Step[][] = [];
  let tried = 0;
  for (const ancestor of ancestors) {
    const anchors = anchorsOf(ancestor);
    if (!anchors.length) continue;
    const tail = [...tails, ...longerTails].find(steps => isOnly(element, steps, ancestor));
    // What is ambiguous here is ambiguous further out too.
    if (!tail || tried++ === ANCESTORS_TRIED) return;
    const anchor = anchors.find(
      steps => find(steps, root).every(isNoRival) && isOnly(element, [...steps, ...tail], root),
    );
    if (anchor) yield [...anchor, ...tail];
    else if (tails.includes(tail)) longerTails.push(...anchors.slice(0, 4).map(steps => [...steps, ...tail]));
  }
}
