// On a large page, narrows down the elements that could go by a text before any role or name is computed.
import { perQuery } from '../../selectors/cache';
import { attribute, childElements, isElement, matches, parentOrHost, shadowOf, tagOf } from '../../selectors/dom';
import { expectManyReads } from '../../selectors/element-text';
import { shadowRootsIn } from '../../selectors/tree';
import { rawTextOf } from '../raw-text';
import { wordsOf } from './similarity';
import { elementsInAll, WORDLESS } from './survey';
import { SYNONYMS } from './synonyms';

const MOST_ELEMENTS_UNSCREENED = 3000;
/** More elements of one make than this, at one depth, are the rows of a list. */
const MOST_ALIKE = 60;
const ROWS_KEPT = 25;
const MOST_FRAGMENTS = 40;

export const isLargePage = perQuery(
  (root: Document) => root.getElementsByTagName('*').length + shadowRootsIn(root).length > MOST_ELEMENTS_UNSCREENED,
);

/** All that is in the scopes, but of each long list only the rows that share the most with the text. */
export function shortlist(scopes: Node[], text: string): Element[] {
  if (!isLargePage(document)) return elementsInAll(scopes);
  const found = new Set<Element>();
  for (let level = childrenOfAll(likeliestRows(scopes, text)); level.length;) {
    const kept = likeliestRows(level, text).filter(element => !found.has(element) && tagOf(element) !== 'head');
    for (const element of kept) found.add(element);
    level = childrenOfAll(kept);
  }
  return [...found].filter(element => !matches(element, WORDLESS));
}

function childrenOfAll(parents: Node[]): Element[] {
  return parents.flatMap(parent => {
    const shadow = isElement(parent) && shadowOf(parent);
    return shadow ? [...childElements(parent), ...childElements(shadow)] : childElements(parent);
  });
}

/** What is not one of many alike is kept as it is. */
export function likeliestRows<T extends Node>(nodes: T[], text: string): T[] {
  if (nodes.length <= MOST_ALIKE || !isLargePage(document)) return nodes;
  expectManyReads();
  const fragments = fragmentsOf(text);
  return [...Map.groupBy(nodes, makeOf).values()].flatMap(group => {
    if (group.length <= MOST_ALIKE) return group;
    const scored = group.map(node => {
      const raw = isElement(node) ? rawTextOf(node) : '';
      let shared = 0;
      for (const fragment of fragments) if (raw.includes(fragment)) shared++;
      return { node, shared, length: raw.length };
    });
    // Of the rows that have "Order 12", the shortest has no more than that.
    scored.sort((a, b) => b.shared - a.shared || a.length - b.length);
    return scored.slice(0, ROWS_KEPT).map(({ node }) => node);
  });
}

const ownMakeOf = perQuery((element: Element) => `${tagOf(element)}.${attribute(element, 'class') ?? ''}`);

function makeOf(node: Node): string {
  const parent = parentOrHost(node);
  return isElement(node) ? `${parent ? ownMakeOf(parent) : ''} ${tagOf(node)}` : '';
}

/** Runs of three letters, most of which outlast a typo; the text and its words whole; and what else they might be. */
function fragmentsOf(text: string): string[] {
  const lower = text.toLowerCase();
  const words = wordsOf(text);
  const runs = [...lower].map((_, index) => lower.slice(index, index + 3)).filter(run => run.length === 3);
  const swap = (word: string, at: number) =>
    word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
  const swapped = words.filter(word => /^\p{L}{3,4}$/u.test(word)).flatMap(word => [0, 1, 2].map(at => swap(word, at)));
  const synonyms = SYNONYMS.filter(group => group.includes(words.join(' '))).flat();
  const stride = Math.ceil(runs.length / MOST_FRAGMENTS);
  return [...new Set([lower, ...words, ...runs.filter((_, index) => index % stride === 0), ...swapped, ...synonyms])];
}
