// Finds a list that draws only the rows in view, and could have the wanted element among the others.
import { isVisible, styleOf } from '../../aria/visibility';
import { native, renderedAncestry } from '../../elements/native';
import { attribute, boxOf, matches, parentOrHost } from '../../selectors/dom';
import { selectDeep } from '../../selectors/tree';
import { meaningfulRole } from '../candidates';
import { fitOf, isHeaderRow, ROW, rowsIn, type ListLead } from './rows';
import type { Sought } from './sought';

interface VirtualList {
  element: Element;
  rows: Element[];
  /** Such as `20 of its 500 rows`. */
  share: string;
}

const MOST_LISTS = 10;
const LEAST_SPACER_PX = 300;
/** Rows that fill no more than this of what can be scrolled leave the rest to a spacer. */
const MOST_FILLED = 0.7;
const SCROLLER_LEVELS = 6;

export function virtualList(sought: Sought): ListLead | undefined {
  if (!sought.gap && sought.count === undefined) return undefined;
  const leads: ListLead[] = [];
  for (const { element, rows, share } of [...declaredLists(), ...spacedLists(), ...wideGrids(sought)]) {
    const fit = fitOf(rows, sought);
    const noun = /grid|table|tree/.exec(meaningfulRole(element) ?? '')?.[0] ?? 'list';
    const text = `The ${noun} draws only ${share}, and the others as it is scrolled. Scroll or filter it first.`;
    if (fit) leads.push({ kind: 'virtualList', text, element, rows, ...fit });
  }
  return leads.find(lead => lead.isLikely) ?? leads[0];
}

const shown = (css: string) => selectDeep(document, css).filter(isVisible).slice(0, MOST_LISTS);

/** A grid may draw one row in several parts, for its pinned columns. */
const distinct = (elements: Element[], index: string) =>
  new Set(elements.map(each => attribute(each, index) ?? each)).size;

function declaredLists(): VirtualList[] {
  const grids = shown('[aria-rowcount]').map(element => {
    const all = selectDeep(element, ROW);
    const headers = distinct(all.filter(isHeaderRow), 'aria-rowindex');
    const rows = all.filter(row => !isHeaderRow(row));
    const declared = Number(attribute(element, 'aria-rowcount'));
    return {
      element,
      rows,
      drawn: distinct(rows, 'aria-rowindex'),
      total: declared < 0 ? Infinity : declared - headers,
    };
  });
  const items = Map.groupBy(selectDeep(document, '[aria-setsize]'), parentOrHost);
  const sets = [...items].slice(0, MOST_LISTS).flatMap(([element, rows]) => {
    const declared = Number(attribute(rows[0] as Element, 'aria-setsize'));
    const total = declared < 0 ? Infinity : declared;
    return element && isVisible(element) ? [{ element, rows, drawn: rows.length, total }] : [];
  });
  return [...grids, ...sets]
    .filter(({ element, drawn, total }) => drawn < total && canScroll(element))
    .map(({ element, rows, drawn, total }) => ({
      element,
      rows,
      share: `${drawn} of its ${total < Infinity ? `${total} ` : ''}rows`,
    }));
}

/** One page of a longer table declares the rows of all its pages too. */
function canScroll(list: Element): boolean {
  const [row] = rowsIn(list);
  return !!row && (!!scrollerOf(row) || boxOf(list).height > 2 * innerHeight);
}

function scrollerOf(content: Element): Element | undefined {
  return renderedAncestry(content)
    .slice(0, SCROLLER_LEVELS)
    .find(at => native(at, 'scrollHeight') > native(at, 'clientHeight') + 2 && styleOf(at).overflowY !== 'visible');
}

/** A script that draws only some rows has to set the room for the others, and does so in a style attribute. */
function spacedLists(): VirtualList[] {
  const isSpacer = (element: Element) =>
    [...(attribute(element, 'style') ?? '').matchAll(/(?:height|padding)[\w-]*:\s*([\d.e+]+)px/g)].some(
      ([, size]) => Number(size) >= LEAST_SPACER_PX,
    );
  const spacers = selectDeep(document, '[style*=height], [style*=padding]').filter(isSpacer).slice(0, MOST_LISTS);
  const holders = spacers.map(spacer => scrollerOf(spacer) ?? spacer).filter(each => !matches(each, 'html, body'));
  return [...new Set(holders)].flatMap(element => {
    const rows = rowsIn(element).filter(row => isVisible(row) && !isSpacer(row));
    const boxes = rows.map(boxOf);
    const extent =
      boxes.reduce((end, box) => Math.max(end, box.bottom), -Infinity) -
      boxes.reduce((start, box) => Math.min(start, box.top), Infinity);
    const [room, view] = [native(element, 'scrollHeight'), Math.min(native(element, 'clientHeight'), innerHeight)];
    if (extent < view * MOST_FILLED || extent > room * MOST_FILLED) return [];
    return [{ element, rows, share: `${rows.length} of about ${Math.round((rows.length * room) / extent)} rows` }];
  });
}

/** A grid may also leave out the columns that are out of view. */
function wideGrids({ gap }: Sought): VirtualList[] {
  if (gap?.role !== 'columnheader') return [];
  return shown('[aria-colcount]').flatMap(element => {
    const rows = selectDeep(element, '[role=columnheader], th');
    const [drawn, total] = [distinct(rows, 'aria-colindex'), Number(attribute(element, 'aria-colcount'))];
    return drawn < total ? [{ element, rows, share: `${drawn} of its ${total} columns` }] : [];
  });
}
