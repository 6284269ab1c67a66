// Narrows candidates to those in a place that words describe: "the row of Ada", "the dialog", "Desk lamp".
import { STATE_READERS } from '../aria/states';
import { renderedAncestry } from '../elements/native';
import { childElements, closest, matches, wordSet } from '../selectors/dom';
import { withAncestors } from '../selectors/tree';
import { captionOf } from './captions';
import { holds } from './layers';
import { type Item, UNITS } from './scene';
import { signatureOf } from './targets';
import { MATCH, matcherFor, phraseOf, positionOf, type Token, withoutArticle } from './words';

const DIALOGS = 'dialog alertdialog';
const PLACES = new Map(
  Object.entries({
    row: 'row listitem',
    line: 'row listitem',
    card: 'article listitem',
    item: 'listitem article',
    dialog: DIALOGS,
    modal: DIALOGS,
    popup: DIALOGS,
    form: 'form search',
    table: 'table grid treegrid',
    header: 'banner',
    footer: 'contentinfo',
    navigation: 'navigation',
    nav: 'navigation',
    menu: 'menu menubar navigation',
    sidebar: 'complementary',
    section: 'region',
    group: 'group radiogroup',
    panel: 'tabpanel region',
    alert: 'alert',
    list: 'listbox',
  }),
);
const LINKING = wordSet('of for with containing named called titled');
const UNIT = 'tr, li, article, [role=row], [role=listitem], [role=article]';
const SECTION = `${UNIT}, form, fieldset, dialog, [role=dialog]`;

const isHeaderRow = ({ element }: Item) => !!closest(element, 'thead') || matches(element, 'tr:not(:has(td))');

/** The items that the words of a place name. A partial name counts only when nothing has the whole. */
function landmarks(tokens: Token[], items: Item[]): Item[] {
  function named(name: Token[]): Item[] {
    const match = matcherFor(phraseOf(name));
    const scores = items.map(item =>
      item.kind === 'text' && item.parent?.kind === 'heading' ? 0 : match(captionOf(item)),
    );
    const best = scores.reduce((a, b) => Math.max(a, b), MATCH.part);
    return items.filter((_, index) => scores[index] === best);
  }
  const words = withoutArticle(tokens);
  const isFirst = PLACES.has(words[0]?.keyword ?? '');
  const roles = PLACES.get(words.at(isFirst ? 0 : -1)?.keyword ?? '')?.split(' ');
  if (!roles) return named(words);

  const rest = isFirst ? words.slice(LINKING.has(words[1]?.keyword ?? '') ? 2 : 1) : words.slice(0, -1);
  const ofKind = items.filter(item => roles.includes(item.role) && !isHeaderRow(item));
  if (!rest.length && ofKind.length) return ofKind;
  const whole = named(words);
  if (whole.length || !rest.length) return whole;
  const position = rest.length === 1 ? positionOf(rest[0]) : undefined;
  if (position === undefined)
    return named(withoutArticle(rest).map(token => ({ ...token, text: token.text.replace(/['’]s$/, '') })));
  const role = roles.find(each => ofKind.some(item => item.role === each));
  const nth = ofKind.filter(item => item.role === role).at(position);
  return nth ? [nth] : [];
}

/** Whether the candidate's branch has a landmark of its own, as the card next to a product's card has. */
function hasOwnLandmark(path: Element[], branch: Element | undefined, candidate: Element): boolean {
  if (!branch || !path.length || matches(branch, 'td, th, [role$=cell]')) return false;
  let alike = [branch];
  path.toReversed().forEach((step, depth) => {
    alike = (depth ? alike.flatMap(childElements) : alike).filter(other => signatureOf(other) === signatureOf(step));
  });
  return alike.some(other => !holds(other, candidate) && !holds(candidate, other));
}

/** The index at which a heading's section ends. */
function endOfSection(heading: Item): number {
  const level = STATE_READERS.level(heading.element);
  let next = heading.next;
  while (next && !(next.kind === 'heading' && STATE_READERS.level(next.element) <= level)) next = next.next;
  return next?.index ?? Infinity;
}

/** Those that belong with a landmark, out of the candidates in `scope`, the nearest element that holds both. */
function belonging(landmark: Item, scope: Element, candidates: Item[]): Item[] {
  const below = (element: Element) => {
    const ancestry = renderedAncestry(element);
    return ancestry.slice(0, ancestry.indexOf(scope));
  };
  const path = below(landmark.element);
  if (path.length && landmark.kind === 'container') return [];
  if (path.some(element => matches(element, SECTION))) return [];
  const isHeading = landmark.kind === 'heading';
  const end = isHeading ? endOfSection(landmark) : Infinity;
  const kept = candidates.filter(({ element, index }) => {
    const own = below(element);
    const isInOtherUnit = landmark.kind !== 'container' && !isHeading && own.slice(1).some(at => matches(at, UNIT));
    // A row may list its controls, as items of their own.
    return index < end && (!isInOtherUnit || matches(scope, UNIT)) && !hasOwnLandmark(path, own.at(-1), element);
  });
  if (!isHeading) return kept;
  const after = kept.filter(({ index }) => index > landmark.index);
  return after.length || candidates.length > 1 || childElements(scope).filter(isLike(path.at(-1))).length > 1
    ? after
    : kept;
}

const isLike = (model?: Element) => (other: Element) => !!model && signatureOf(other) === signatureOf(model);

export function inPlace(tokens: Token[], candidates: Item[], items: Item[]): Set<Item> {
  const held = new Map<Element, Item[]>();
  for (const candidate of candidates) {
    for (const ancestor of renderedAncestry(candidate.element)) {
      if (!held.get(ancestor)?.push(candidate)) held.set(ancestor, [candidate]);
    }
  }
  const found = landmarks(tokens, items).flatMap(landmark => {
    const scope = renderedAncestry(landmark.element).find(element => held.has(element));
    const members = scope ? belonging(landmark, scope, held.get(scope) ?? []) : [];
    return scope && members.length ? [{ scope, members }] : [];
  });
  // A name in a row says more than the same name at the top of the page.
  const wider = withAncestors(found.flatMap(({ scope }) => renderedAncestry(scope).slice(1, 2)));
  return new Set(found.flatMap(({ scope, members }) => (wider.has(scope) ? [] : members)));
}

/** A few words of the row, card or section that an item is in. */
export function contextOf(item: Item): string {
  for (let around = item.parent; around; around = around.parent) {
    const parts = UNITS.has(around.role) ? around.children.filter(child => child !== item).slice(0, 3) : [];
    const words = captionOf(around) || parts.map(captionOf).filter(Boolean).join(' ');
    if (words) return words;
  }
  for (let before = item.previous; before; before = before.previous) {
    if (before.kind === 'heading') return captionOf(before);
  }
  return item.parent?.role ?? '';
}
