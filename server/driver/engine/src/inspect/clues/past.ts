// Reads from the page's memory when an element appeared, and when it was hidden.
import { renderedAncestry } from '../../elements/native';
import { memory } from '../../memory/store';
import { attribute, firstChild, matches, nextSibling } from '../../selectors/dom';
import { hidersOf } from '../diagnosis/hidden';

/** A class on an ancestor further up is about something else. */
const LEVELS = 4;
const NODES_READ = 50;
/** What is hidden sooner than this after it came was only being set up. */
const LEAST_SHOWN_MS = 50;
const STATE_CLASS =
  /hid|show|open|clos|visib|activ|collaps|expand|leave|exit|enter|dismiss|select|current|error|invalid|(^|-)(in|out|on|off|none|gone)$/i;

const classesOf = (list: string | null) => new Set(list?.split(/\s+/));
const showingStyles = (style: string | null) => String(style?.match(/(display|visibility)\s*:\s*[\w-]+/g) ?? '');

function showsOrHides(name: string, before: string | null, now: string | null): boolean {
  if (name === 'style') return showingStyles(before) !== showingStyles(now);
  if (name !== 'class') return before !== now;
  return [...classesOf(before).symmetricDifference(classesOf(now))].some(each => STATE_CLASS.test(each));
}

/** When the attributes that show or hide it changed, on it and just around it. */
function flipsOf(element: Element): number[] {
  return renderedAncestry(element)
    .slice(0, LEVELS)
    .filter(at => !matches(at, 'html, body'))
    .flatMap(at =>
      Object.entries(memory.changes.get(at) ?? {}).flatMap(([name, change]) =>
        change && showsOrHides(name, change.oldValue, attribute(at, name)) ? [change.time] : [],
      ),
    );
}

const arrivalsOf = (nodes: Node[]) => nodes.flatMap(node => memory.arrivals.get(node) ?? []);
const latest = (times: number[]) => (times.length ? Math.max(...times) : undefined);

/** When it was added or shown. Nothing if it came with the document. */
export const openedAt = (element: Element) => latest([...arrivalsOf(renderedAncestry(element)), ...flipsOf(element)]);

/** When it came to show what it does now. Nothing if that came with the document. */
export function appearedAt(element: Element): number | undefined {
  const content: Node[] = [element];
  for (const node of content) {
    for (let child = firstChild(node); child && content.length < NODES_READ; child = nextSibling(child)) {
      content.push(child);
    }
  }
  return latest([...arrivalsOf([...renderedAncestry(element), ...content]), ...flipsOf(element)]);
}

/** For a hidden element: when it was hidden, if it had been on show. */
export function hiddenAt(element: Element): number | undefined {
  const [hider] = hidersOf(element);
  const time = hider && latest(flipsOf(hider));
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const loadedAt = Math.max(memory.startedAt, navigation?.domContentLoadedEventEnd ?? 0, navigation?.loadEventEnd ?? 0);
  const cameAt = Math.max(loadedAt, ...arrivalsOf(renderedAncestry(element)));
  return time !== undefined && time - cameAt >= LEAST_SHOWN_MS ? time : undefined;
}
