// Finds the rows of a list, and judges whether what a call wants could be one more of them.
import { holds } from '../../observe/layers';
import { childElements, closest, firstElement, matches, shadowOf, tagOf, textContent } from '../../selectors/dom';
import { selectDeep } from '../../selectors/tree';
import { meaningfulRole } from '../candidates';
import { wordsOf } from '../diagnosis/similarity';
import { survey } from '../diagnosis/survey';
import { COMMON_WORDS } from '../diagnosis/synonyms';
import { readsAsMessage } from './messages';
import { isInReach, type Gap, type Lead, type Sought } from './sought';

export const ROW = 'tr, [role=row]';

const ROWS_SAMPLED = 20;
const MOST_SEARCHED = 300;
const FEWEST_ROWS = 3;

const isOfRow = (role = '') => /^(row|cell|gridcell|rowheader|listitem|option|treeitem|article)$/.test(role);

/** A clue that the element is in a part of a list that is not drawn. */
export interface ListLead extends Lead {
  rows: Element[];
  /** Its words are like those of the rows, and not only its role. */
  isLikely: boolean;
}

export function isHeaderRow(row: Element): boolean {
  if (closest(row, 'thead')) return true;
  const first = firstElement(row);
  if (!first || matches(first, 'td:not(:empty), [role=gridcell], [role=cell]')) return false;
  return (
    !matches(row, ':has(td:not(:empty), [role=gridcell], [role=cell])') && matches(row, ':has(th, [role=columnheader])')
  );
}

/** Those of a table, or else the largest group of like siblings. What is in `apart` does not count. */
export function rowsIn(container: Element, apart?: Element): Element[] {
  const ofTable = selectDeep(container, ROW).filter((row, index) => index > ROWS_SAMPLED || !isHeaderRow(row));
  if (ofTable.length) return ofTable;
  let largest: Element[] = [];
  const parents = [container];
  for (const parent of parents) {
    const shadow = shadowOf(parent);
    const children = [...childElements(parent), ...(shadow ? childElements(shadow) : [])].filter(
      child => child !== apart && !matches(child, 'nav, select, svg, script, style'),
    );
    const filled = children.filter(child => shadowOf(child) || textContent(child)?.trim());
    for (const group of Map.groupBy(filled, tagOf).values()) if (group.length > largest.length) largest = group;
    parents.push(...children.slice(0, Math.max(0, MOST_SEARCHED - parents.length)));
  }
  return largest.length < FEWEST_ROWS ? [] : largest;
}

/** Nothing if the wanted element cannot be in a row like these. */
export function fitOf(rows: Element[], { gap, matches: found, count }: Sought): { isLikely: boolean } | undefined {
  const sample = rows.slice(0, ROWS_SAMPLED);
  const [first] = sample;
  const isInRows = (node: Node) => node instanceof Element && sample.some(row => holds(row, node));
  if (!first) return undefined;
  if (!gap)
    return found.length < (count ?? 0) && found.slice(0, MOST_SEARCHED).some(isInRows) ? { isLikely: true } : undefined;

  // A filter picks among what the link before it has matched, and a search looks inside that.
  const picksRow = /^(hasText|has|nth)$/.test(gap.step.kind) && gap.scopes.slice(0, MOST_SEARCHED).some(isInRows);
  if (!picksRow && !isInReach(first, gap)) return undefined;
  if (gap.step.kind === 'nth') return picksRow ? { isLikely: true } : undefined;
  const parts = sample.flatMap(row => [row, ...selectDeep(row, '*')]);
  const kin = parts.filter(part => meaningfulRole(part) === gap.role);
  const isRowRole = isOfRow(gap.role);
  const holders = gap.role && !isRowRole && !picksRow ? kin : parts;
  if (resembles(gap, varyingTexts(holders, sample.length))) return { isLikely: true };
  return gap.text && (picksRow || (isRowRole && kin.length)) ? { isLikely: false } : undefined;
}

/** Leaves out what every row has, such as the names of its buttons. */
function varyingTexts(elements: Element[], rowCount: number): string[] {
  const byText = Map.groupBy(survey(elements, []), handle => handle.text);
  const isInEach = (holders: Element[]) => rowCount > 1 && new Set(holders).size >= rowCount;
  return [...byText].filter(([, handles]) => !isInEach(handles.map(({ element }) => element))).map(([text]) => text);
}

/** `SO-1250` gives `A-9`, and `Ada Weiss` `Aa Aa`. */
const patternOf = (text: string) =>
  text
    .replace(/\S+@\S+/g, '@')
    .replace(/[\p{Ll}\p{Lo}]+/gu, 'a')
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/\d+/g, '9');

function resembles({ text, words }: Gap, values: string[]): boolean {
  const unnumbered = (each: string) => each.toLowerCase().replace(/\d+/g, '9');
  if (/\d/.test(text) && values.some(value => unnumbered(value).includes(unnumbered(text)))) return true;
  if (!words || readsAsMessage(text) || wordsOf(text).every(word => COMMON_WORDS.has(word))) return false;
  const cased = (value: string) => (text === text.toLowerCase() ? value.toLowerCase() : value);
  const isOfLikeLength = (value: string) => value.split(' ').length <= text.split(' ').length + 2;
  return values.filter(isOfLikeLength).some(value => ` ${patternOf(cased(value))} `.includes(` ${patternOf(text)} `));
}
