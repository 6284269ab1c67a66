// What in a table is better found through its row, though it could be found without.
import { nameOf } from '../aria/name';
import { roleOf } from '../aria/role';
import type { Step } from '../generated';
import { attributesOf, closest, matches, nextElement, previousElement, selectFirst, wordSet } from '../selectors/dom';
import { keyTexts } from './anchors';
import { css, cssString, textOf } from './candidates';
import { looksGenerated } from './durable';

const ROWS = 'tr, [role=row]';
const TABLES = 'table, [role=table], [role=grid], [role=treegrid]';
const COLUMN_HEADERS = 'thead th, [role=columnheader]';
const CONTROLS = wordSet('button checkbox combobox radio spinbutton switch textbox');
const NAMES_COLUMN = /^(data-)?(field|col(umn)?(-(id|key|name))?)$/;

/** A control that each row would have, in the one row that a filter has left. A replay may come before the filter. */
export function isInLoneRow(element: Element): boolean {
  const row = CONTROLS.has(roleOf(element) ?? '') && closest(element, ROWS);
  const table = row && closest(row, TABLES);
  if (!row || !table || !selectFirst(table, COLUMN_HEADERS) || selectFirst(row, COLUMN_HEADERS)) return false;
  if ([previousElement(row), nextElement(row)].some(other => other && matches(other, ROWS))) return false;
  const [key] = keyTexts(row);
  return !!key && !nameOf(element).includes(key);
}

/** For a cell that holds a number, which is not what it is known by. */
export function columnSteps(element: Element): Step[] {
  if (!/^(grid)?cell$/.test(roleOf(element) ?? '') || /\p{L}/u.test(textOf(element))) return [];
  return [...attributesOf(element)]
    .filter(({ name, value }) => NAMES_COLUMN.test(name) && !looksGenerated(value))
    .map(({ name, value }) => css(`[${name}=${cssString(value)}]`));
}
