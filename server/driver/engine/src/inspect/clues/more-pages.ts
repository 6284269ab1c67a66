// Finds a list that has other pages, on which the wanted element could be.
import { isVisible } from '../../aria/visibility';
import { innerTextOf, renderedAncestry } from '../../elements/native';
import { holds, modalLayers } from '../../observe/layers';
import { attribute, closest, matches, parentOrHost, textContent } from '../../selectors/dom';
import { selectDeep } from '../../selectors/tree';
import { hasOwnText, textOf } from '../candidates';
import { mention } from '../diagnosis/wording';
import { ancestorsOf } from '../search';
import { withClassWord } from './class-words';
import { fitOf, ROW, rowsIn, type ListLead } from './rows';
import type { Sought } from './sought';

const MOST_PAGERS = 6;
const LEVELS_TO_LIST = 5;
const PAGER_CLASS = /\b(pagina\w+|pager|paging)\b/;
const CONTROL = 'a, button, [role=button], [role=link]';
const NEXT = /^\W*(next( page)?|go to (the )?next page|older( \w+)?|(load|show|view) more( \w+)?)\W*$|^[›»>→]$/i;
const CURRENT =
  '[aria-current]:not([aria-current=false]), [class*=active], [class*=current], [class*=selected], [class*=this]';
const DISABLED = ':disabled, [aria-disabled=true], [class*=disabled]';

export function morePages(sought: Sought): ListLead | undefined {
  if (!sought.gap && sought.count === undefined) return undefined;
  const leads: ListLead[] = [];
  for (const pager of pagers().filter(each => !isBehindDialog(each))) {
    const text = sentenceOf(pager);
    const rows = text ? rowsBy(pager) : [];
    const fit = fitOf(rows, sought);
    if (text && fit) leads.push({ kind: 'morePages', text, element: pager, rows, ...fit });
  }
  return leads.find(lead => lead.isLikely) ?? leads[0];
}

function isBehindDialog(pager: Element): boolean {
  const layers = modalLayers();
  return layers.length > 0 && !layers.some(layer => holds(layer, pager));
}

function isNext(control: Element): boolean {
  const names = [attribute(control, 'aria-label'), attribute(control, 'title'), textContent(control)];
  return names.some(name => name && NEXT.test(name.trim())) || matches(control, '[rel~=next]');
}

/** What says that it is one, or else what is around a Next button. */
function pagers(): Element[] {
  const named = [...selectDeep(document, '[aria-label*=pagina i]'), ...withClassWord(PAGER_CLASS)];
  const declared = named.filter(each => isVisible(each) && !matches(each, `:has(${ROW})`));
  const outermost = declared.filter(each => !ancestorsOf(each).some(at => declared.includes(at)));
  if (outermost.length) return outermost.slice(0, MOST_PAGERS);
  const buttons = selectDeep(document, `:is(${CONTROL}):not(:is(${ROW}) *)`).filter(isNext).filter(isVisible);
  return buttons.slice(0, MOST_PAGERS).map(button => {
    const around = parentOrHost(button);
    return around && textOf(around).length < 100 ? around : button;
  });
}

function rowsBy(pager: Element): Element[] {
  for (const container of renderedAncestry(pager).slice(1, LEVELS_TO_LIST + 1)) {
    const rows = rowsIn(container, pager);
    if (rows.length) return rows;
  }
  return [];
}

function sentenceOf(pager: Element): string | undefined {
  const [page, total] = positionOf(pager);
  if (total > 1)
    return `The list has ${total} pages${page ? `, and shows page ${page} of ${total}` : ''}. It may be on another.`;
  const isEnabled = (control: Element) => ![control, parentOrHost(control)].some(at => at && matches(at, DISABLED));
  const controls = [pager, ...selectDeep(pager, CONTROL)].filter(each => matches(each, CONTROL));
  const next = controls.find(control => isNext(control) && isEnabled(control));
  return next && `The list has more pages, which ${mention(next)} leads to. It may be on another.`;
}

/** The page that is shown, and the last one. Either is 0 if the pager does not say. */
function positionOf(pager: Element): [number, number] {
  const text = (innerTextOf(pager) ?? '').replace(/(?<=\d),(?=\d{3})/g, '');
  const [, page, total] = /page\s+(\d+)\s+of\s+(\d+)/i.exec(text) ?? [];
  if (total) return [Number(page), Number(total)];

  // The size of a page is a number too, and is chosen from a list.
  const numbers = selectDeep(pager, '*')
    .filter(each => hasOwnText(each) && /^\d+$/.test(textOf(each)) && !closest(each, 'select, [role=combobox]'))
    .filter(each => !!closest(each, `${CONTROL}, li`) || matches(each, CURRENT));
  const isCurrent = (each: Element) =>
    [each, parentOrHost(each)].some(at => at && at !== pager && matches(at, CURRENT));
  const current = numbers.find(isCurrent);
  return [current ? Number(textOf(current)) : 0, Math.max(0, ...numbers.map(each => Number(textOf(each))))];
}
