// Finds the elements that a person could mean by some words. Every reading of the words is tried, and the best counts.
import { labelsOf } from '../aria/labels';
import { isAriaDisabled } from '../aria/states';
import { renderedAncestry } from '../elements/native';
import { register } from '../elements/registry';
import type { Fit, Purpose } from '../generated';
import { textOf } from '../inspect/candidates';
import type { OpNamed } from '../ops/op';
import { perQuery } from '../selectors/cache';
import { isTag, parentElement, wordSet } from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { captionOf, CHECKABLE, controlOfItem, cut, FIELDS, hintsOf, iconOf, said, textBeside } from './captions';
import { type Kind, kindReadings, suitability } from './kinds';
import { contextOf, inPlace } from './places';
import { type Item, MESSAGES, sceneOf, textsIn, UNITS } from './scene';
import { GOOD, MATCH, matcherFor, phraseOf, positionOf, type Token, tokensOf, withoutArticle } from './words';

type Scores = Map<Item, number>;

/** Each bit of grammar costs a little, so that a name that has the same words wins. */
const GRAMMAR = 0.98;
const KIND_ALONE = 0.8;
const AKIN = 0.8;
const DISABLED = 0.97;
const LEAST_SHOWN = 0.15;
const MOST_WORDS = 40;
const PREPOSITIONS = wordSet('in for of on from inside within under beside near by at with');

const isAloneInRow = ({ parent }: Item) =>
  parent?.role === 'row' && parent.children.filter(child => child.kind === 'control').length === 1;

/** `shown` is what a person can read on or by an item, and `hinted` what they could only guess. */
const namesOf = perQuery((item: Item) => {
  const control = controlOfItem(item);
  const shown = [captionOf(item)];
  const hinted: string[] = [];
  const texts = textsIn(item);
  if (item.kind === 'container' && (UNITS.has(item.role) || MESSAGES.has(item.role))) shown.push(...texts);
  if (item.kind !== 'control') return { shown, hinted };

  if (FIELDS.has(item.role) || CHECKABLE.has(item.role)) {
    const placeholder = said(control, 'placeholder');
    // An example, such as name@example.com, is not a name.
    (/@|:\/\//.test(placeholder) ? hinted : shown).push(placeholder);
    shown.push(textBeside(item)?.text ?? '', ...labelsOf(control).map(textOf));
    const chosen = isTag(control, 'select') ? (control.selectedOptions[0]?.label ?? '') : texts.join(' ');
    hinted.push(
      ...hintsOf(control),
      isAloneInRow(item) ? (textsIn(item.parent ?? item)[0] ?? '') : '',
      chosen,
      item.role === 'searchbox' ? 'search' : '',
    );
  } else {
    shown.push(texts.join(' '));
    // One line of a link that has several, such as a product's name over its price.
    if (texts.length > 1) hinted.push(...texts);
    if (!/\p{L}{2}/u.test(shown.join(''))) hinted.push(iconOf(control), ...hintsOf(control));
  }
  return { shown, hinted: [...hinted, said(control, 'title')] };
});

/** Leaves out what a control or a heading speaks for, and adds the words that have an element to themselves. */
function candidatesIn(items: Item[]): Item[] {
  return items.flatMap(item => {
    const { kind, parent, nodes } = item;
    if (kind !== 'text') return item;
    if (parent && parent.kind !== 'container' && (parent.role !== 'clickable' || parent.children.length < 2)) return [];
    const isLabel = [item.previous, item.next].some(other => other && textBeside(other) === item);
    if (isLabel && parent?.role !== 'row') return [];
    const pieces = nodes.flatMap(node => {
      const element = parentElement(node);
      return element && element !== item.element ? { ...item, element, text: normalizeWhiteSpace(node.data) } : [];
    });
    return [item, ...pieces];
  });
}

const bestOf = (scores: Iterable<number>) => [...scores].reduce((a, b) => Math.max(a, b), 0);

function merge(into: Scores, scores: Iterable<[Item, number]>, factor = 1): void {
  for (const [item, score] of scores) into.set(item, Math.max(into.get(item) ?? 0, score * factor));
}

/** Of two that are one inside the other, keeps the better, or else the inner. Best first, then in document order. */
function distinct(scores: Scores): [Item, number][] {
  const ranked = [...scores]
    .filter(([, score]) => score >= LEAST_SHOWN)
    .map(([item, score]) => ({
      item,
      score: Math.round(score * 1000) / 1000,
      ancestry: renderedAncestry(item.element),
    }))
    .sort((a, b) => b.score - a.score || b.ancestry.length - a.ancestry.length);
  const taken = new Set<Element>();
  const around = new Set<Element>();
  const kept = ranked.filter(({ item, ancestry }) => {
    // A paragraph's own words are not those of the link in it.
    const isWhole = item.kind !== 'text';
    if ((isWhole && around.has(item.element)) || ancestry.some(element => taken.has(element))) return false;
    if (isWhole) taken.add(item.element);
    for (const element of ancestry) around.add(element);
    return true;
  });
  return kept.sort((a, b) => b.score - a.score || a.item.index - b.item.index).map(({ item, score }) => [item, score]);
}

class Reader {
  private readonly candidates: Item[];
  private readonly known = new Map<string, Scores>();

  constructor(
    private readonly items: Item[],
    private readonly purpose: Purpose,
  ) {
    this.candidates = candidatesIn(items);
  }

  /** The words may open with a position. */
  read(tokens: Token[]): Scores {
    const scores = new Map(this.located(tokens));
    const [ordinal, ...rest] = withoutArticle(tokens);
    const position = rest[0]?.keyword === 'name' ? undefined : positionOf(ordinal);
    if (position === undefined || !rest.length) return scores;
    const ranked = distinct(this.located(rest));
    const nth = ranked.filter(([, score]) => score === ranked[0]?.[1]).at(position);
    merge(scores, nth ? [nth] : [], GRAMMAR);
    return scores;
  }

  /** The words may end with a place, or open with an owner. */
  private located(tokens: Token[]): Scores {
    const key = JSON.stringify(tokens);
    const scores = this.known.get(key) ?? this.described(tokens);
    if (this.known.has(key)) return scores;
    this.known.set(key, scores);
    tokens.forEach((token, at) => {
      const [before, after] = [tokens.slice(0, at), tokens.slice(at + 1)];
      const owner = /^(.+)['’]s$/.exec(token.keyword)?.[1];
      if (!after.length) return;
      if (owner) this.addPlaced(scores, this.described(after), [...before, { text: owner, keyword: '' }]);
      else if (token.keyword === 'to' && at > 1 && before.at(-1)?.keyword === 'next') {
        this.addPlaced(scores, this.located(before.slice(0, -1)), after);
      } else if (at && PREPOSITIONS.has(token.keyword)) this.addPlaced(scores, this.located(before), after);
    });
    return scores;
  }

  private addPlaced(scores: Scores, things: Scores, place: Token[]): void {
    const good = [...things].filter(([, score]) => score >= GOOD);
    if (!good.length) return;
    const there = inPlace(
      place,
      good.map(([item]) => item),
      this.items,
    );
    merge(
      scores,
      good.filter(([item]) => there.has(item)),
      GRAMMAR,
    );
  }

  /** The words are a name, a kind, or both. */
  private described(tokens: Token[]): Scores {
    const bare = withoutArticle(tokens);
    const scores = this.named(tokens);
    if (bare.length && bare.length < tokens.length) merge(scores, this.named(bare), GRAMMAR);
    for (const { kind, name } of kindReadings(bare)) merge(scores, this.named(name, kind), GRAMMAR);
    return scores;
  }

  private named(name: Token[], kind?: Kind): Scores {
    const { purpose } = this;
    const match = matcherFor(phraseOf(name), purpose === 'type' || purpose === 'select');
    const scores: Scores = new Map();
    for (const item of this.candidates) {
      const isOfKind = !!kind?.roles.has(item.role);
      const likeness = !kind || isOfKind ? 1 : kind.akin.has(item.role) ? AKIN : 0;
      const weight = likeness * suitability(item, purpose, isOfKind);
      if (!weight) continue;
      if (!name.length) {
        if (kind ? isOfKind : item.kind === 'control' && purpose !== 'click') scores.set(item, weight * KIND_ALONE);
        continue;
      }
      const { shown, hinted } = namesOf(item);
      let score = bestOf(shown.map(match));
      if (score < MATCH.hint && hinted.some(hint => match(hint) >= MATCH.nearly)) score = MATCH.hint;
      // A sentence that happens to have the words is not something to click.
      if (purpose === 'click' && item.kind !== 'control' && !isOfKind && score < MATCH.exact) score *= MATCH.poor;
      if (score) scores.set(item, score * weight);
    }
    return scores;
  }
}

/** Weighs each list by whether it has the option, and adds the radio buttons and open options that are it. */
function withOption(lists: Scores, tokens: Token[], option: string, items: Item[]): Scores {
  const match = matcherFor(option);
  const scores: Scores = new Map();
  for (const [item, score] of lists) {
    const { element } = item;
    const labels = isTag(element, 'select')
      ? [...element.options].flatMap(each => [each.label, each.value])
      : undefined;
    const has = bestOf((labels ?? []).map(match));
    // A list that is named but lacks the option is still the one meant, and choosing will say what it has.
    if (tokens.length) scores.set(item, score * (labels && has < GOOD ? 0.9 : 1));
    else scores.set(item, (score / KIND_ALONE) * has);
  }
  const choices = items.filter(item => /radio$|^option$/.test(item.role) && match(captionOf(item)) >= GOOD);
  const meant = tokens.length ? inPlace(tokens, choices, items) : choices;
  for (const item of meant) scores.set(item, match(captionOf(item)) * (tokens.length ? 0.85 : 1));
  return scores;
}

export function fit(root: Element, { words, purpose, option, limit }: OpNamed<'fit'>): Fit[] {
  const items = sceneOf(root).items.filter(item => item.layer !== 'behind');
  const tokens = tokensOf(words);
  if (tokens.length > MOST_WORDS) return [];
  let scores = new Reader(items, purpose).read(tokens);
  if (purpose === 'select' && option) scores = withOption(scores, tokens, option, items);
  for (const [item, score] of scores) {
    if (score >= GOOD && item.kind === 'control' && isAriaDisabled(controlOfItem(item)))
      scores.set(item, score * DISABLED);
  }
  return distinct(scores)
    .slice(0, limit)
    .map(([item, score]) => ({
      element: register(item.element),
      role: item.role,
      name: cut(captionOf(item) || textsIn(item).join(' '), 100),
      score,
      context: cut(contextOf(item), 60),
    }));
}
