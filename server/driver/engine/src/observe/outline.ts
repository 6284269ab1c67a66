// The lines of a page that matter most now. Its cost follows `limit`, and not the length of the page's lists.
import type { Outline } from '../generated';
import { boxOf } from '../selectors/dom';
import { addWithContainers, type Entry, entriesOf, isRepeated, lineOf, offsetOfItem, placeOf } from './lines';
import { offsetOf } from './offset';
import { sceneOf } from './scene';

const LAYER_RANK = { dialog: 0, page: 1, behind: 2 };

/** Reads the members of long lists that are within `reach` pixels of the view, and only counts the others. */
function survey(root: Element, reach: number) {
  const skipped = { above: 0, below: 0 };
  const read = new Set<Element>();
  const { top } = sceneOf(root, member => {
    const offset = offsetOf(member);
    // One with no height may hold something that floats.
    const isFar = Math.abs(offset) > reach && boxOf(member).height > 0;
    if (isFar) skipped[offset < 0 ? 'above' : 'below']++;
    else read.add(member);
    return isFar;
  });
  const entries = entriesOf(top);
  const members = entries.filter(({ item }) => read.has(item.element));
  const linesEach = 1 + members.reduce((sum, { children }) => sum + children.length, 0) / (members.length || 1);
  return { entries, above: Math.round(skipped.above * linesEach), below: Math.round(skipped.below * linesEach) };
}

export function outline(root: Element, limit: number, isDetailed: boolean): Outline {
  let reach = Math.max(innerHeight, 500);
  let found = survey(root, reach);
  while (found.entries.length < limit && found.above + found.below) found = survey(root, (reach *= 4));
  const { entries, above, below } = found;

  const ranked = entries
    .map(entry => ({ entry, rank: LAYER_RANK[entry.item.layer], offset: offsetOfItem(entry.item) }))
    .sort((a, b) => a.rank - b.rank || Math.abs(a.offset) - Math.abs(b.offset));
  const kept = new Set<Entry>();
  const omitted = { above, below, other: 0 };
  for (const { entry, offset } of ranked) {
    if (kept.size < limit) {
      if (!isRepeated(entry)) addWithContainers(entry, kept);
    } else if (!kept.has(entry)) {
      const place = placeOf(entry.item, offset);
      omitted[place === 'above' || place === 'below' ? place : 'other']++;
    }
  }
  return {
    lines: entries.filter(entry => kept.has(entry)).map(entry => lineOf(entry, undefined, isDetailed)),
    omitted,
  };
}
