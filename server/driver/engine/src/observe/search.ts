// Finds the lines that have some words, anywhere on the page.
import type { Line } from '../generated';
import { isTag } from '../selectors/dom';
import { FIELDS } from './captions';
import { addWithContainers, type Entry, entriesOf, fullName, isRepeated, lineOf } from './lines';
import { sceneOf, UNITS } from './scene';
import { statesOfItem } from './states';

const MOST_BESIDE = 8;
/** How much of a long text is shown before the first word that was found. */
const LEAD_IN = 60;

function searchedText(entry: Entry): string {
  const { element, role } = entry.item;
  const options = isTag(element, 'select') ? [...element.options].map(option => option.label) : [];
  return [role, fullName(entry), ...(FIELDS.has(role) ? statesOfItem(entry.item) : []), ...options]
    .join(' ')
    .toLowerCase();
}

/** `limit` counts matches, without the lines that come with them. */
export function search(root: Element, query: string, limit: number): { lines: Line[]; count: number } {
  const words = query.toLowerCase().match(/[^\s"]+/g) ?? [];
  const entries = words.length ? entriesOf(sceneOf(root).top) : [];
  const hasWords = (text: string) => words.every(word => text.includes(word));
  const isUnit = (entry?: Entry): entry is Entry => !!entry && UNITS.has(entry.item.role);

  function isMatch(entry: Entry): boolean {
    const text = searchedText(entry);
    if (hasWords(text)) return !isRepeated(entry);
    // "Delete Ada" is spread over a row and its button.
    const parts = words.length > 1 && isUnit(entry) ? entry.children.map(searchedText) : [];
    return !parts.some(hasWords) && hasWords([text, ...parts].join(' '));
  }

  const matches = entries.filter(isMatch);
  const kept = new Set<Entry>();
  const names = new Map<Entry, string>();
  for (const entry of matches.slice(0, limit)) {
    const at = entries.indexOf(entry);
    const siblings = isUnit(entry.parent) ? entry.parent.children : [entries[at - 1], entries[at + 1]];
    const beside = entry.children.length ? entry.children : siblings.filter(other => other?.parent === entry.parent);
    const controls = beside.filter(other => other?.item.kind === 'control').slice(0, MOST_BESIDE);
    for (const shown of [entry, ...controls]) if (shown) addWithContainers(shown, kept);

    const name = fullName(entry);
    const start = name.toLowerCase().indexOf(words[0] ?? '') - LEAD_IN;
    if (entry.item.kind === 'text' && start > LEAD_IN) names.set(entry, `…${name.slice(start).toWellFormed()}`);
  }
  const lines = entries.filter(entry => kept.has(entry)).map(entry => lineOf(entry, names.get(entry)));
  return { lines, count: matches.length };
}
