// Decides which items of a scene get a line, and writes those lines.
import { plainRect } from '../actionability/geometry';
import type { Line } from '../generated';
import { maskUnreported } from '../inspect/secrets';
import { register } from '../elements/registry';
import { captionOf, cut, textBeside } from './captions';
import { offsetOf, offsetOfText } from './offset';
import { boxOfItem, type Item, MESSAGES, textsIn, UNITS } from './scene';
import { needsBox, statesOfItem } from './states';

/** A line that is yet to be named. */
export interface Entry {
  item: Item;
  parent?: Entry;
  children: Entry[];
  /** The text of a row, a card or a message, said on its own line. */
  summary?: string;
}

const NAME_LENGTH = 100;
const TEXT_LENGTH = 300;
const DETAILED_TEXT_LENGTH = 2000;

const isWords = (item: Item) => item.kind === 'text' || item.kind === 'heading';
const hasOnlyText = (item: Item) => item.children.every(child => child.kind === 'text');

function summaryOf(item: Item): string | undefined {
  if (item.kind !== 'container' || (!UNITS.has(item.role) && !MESSAGES.has(item.role))) return undefined;
  const words = item.children.filter(child => isWords(child) && hasOnlyText(child));
  const summary = words.flatMap(textsIn).join(MESSAGES.has(item.role) ? ' ' : ' | ');
  return summary.length <= TEXT_LENGTH ? summary : undefined;
}

/** A list item or a heading around one link says nothing of its own. */
function isWrapper({ kind, role, children, scrolls }: Item, summary?: string): boolean {
  if (kind === 'heading') return !children.some(child => child.kind === 'text');
  return role === 'listitem' && !scrolls && (!summary || children.length === 1);
}

/** In document order. */
export function entriesOf(top: Item[]): Entry[] {
  const entries: Entry[] = [];
  function add(item: Item, parent?: Entry): void {
    if (item.kind === 'text' && item.text.length < 2 && !/[\p{L}\p{N}]/u.test(item.text)) return;
    const summary = summaryOf(item);
    if (isWrapper(item, summary)) return item.children.forEach(child => add(child, parent));
    const entry: Entry = { item, parent, children: [], summary };
    entries.push(entry);
    parent?.children.push(entry);
    for (const child of item.children) {
      const isInName = item.kind !== 'container' && (isWords(child) || child.kind === 'image');
      const isInSummary = summary !== undefined && isWords(child) && hasOnlyText(child);
      if (!isInName && !isInSummary) add(child, entry);
    }
  }
  for (const item of top) add(item);
  return entries;
}

export const offsetOfItem = (item: Item) =>
  item.kind === 'text' ? offsetOfText(boxOfItem(item), item.element) : offsetOf(item.element);

export function placeOf(item: Item, offset = offsetOfItem(item)): Line['place'] {
  if (item.layer !== 'page') return item.layer;
  return offset < 0 ? 'above' : offset > 0 ? 'below' : 'view';
}

export function fullName({ item, summary }: Entry): string {
  const caption = captionOf(item);
  if (!summary) return caption;
  return summary.includes(caption) ? summary : `${caption}: ${summary}`;
}

/** Whether a text is already the name of its container or of the field next to it. */
export function isRepeated({ item, parent }: Entry): boolean {
  if (!isWords(item)) return false;
  const text = captionOf(item);
  if (parent && text === captionOf(parent.item)) return true;
  return [item.previous, item.next].some(
    other =>
      other?.kind === 'control' && captionOf(other) === text && (textBeside(other) === item || /box$/.test(other.role)),
  );
}

/** `isDetailed` is for a look at one element, which has room for whole texts. */
export function lineOf(entry: Entry, name = fullName(entry), isDetailed = false): Line {
  const { item } = entry;
  let depth = 0;
  for (let above = entry.parent; above; above = above.parent) depth++;
  const place = placeOf(item);
  const isProse = item.kind === 'text' || item.role === 'clickable' || !!entry.summary;
  return {
    element: item.kind === 'text' ? undefined : register(item.element),
    depth,
    role: item.role,
    name: cut(maskUnreported(name), isDetailed ? DETAILED_TEXT_LENGTH : isProse ? TEXT_LENGTH : NAME_LENGTH),
    states: statesOfItem(item, isDetailed),
    place,
    rect: (place === 'view' || place === 'dialog') && needsBox(item) ? plainRect(boxOfItem(item)) : undefined,
    isFrame: item.kind === 'frame',
  };
}

export function addWithContainers(entry: Entry, kept: Set<Entry>): void {
  for (let at: Entry | undefined = entry; at && !kept.has(at); at = at.parent) kept.add(at);
}
