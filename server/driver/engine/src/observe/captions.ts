// What a person would call an item: its accessible name, or failing that the words on it or beside it.
import { isHiddenFromAria } from '../aria/visibility';
import { renderedAncestry } from '../elements/native';
import { TEST_ATTRIBUTES, textOf } from '../inspect/candidates';
import { maskedName } from '../inspect/secrets';
import { perQuery } from '../selectors/cache';
import { attribute, closest, isTag, matches, select, textContent, wordSet } from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { boxOfItem, type Item, textsIn } from './scene';

export const CHECKABLE = wordSet('checkbox radio switch menuitemcheckbox menuitemradio');
export const FIELDS = wordSet('textbox searchbox combobox listbox spinbutton slider');

const LONGEST_CAPTION = 80;
/** In pixels. */
const NEAR = 40;

export const controlOfItem = (item: Item) => item.input ?? item.element;

export const said = (element: Element, name: string) => normalizeWhiteSpace(attribute(element, name) ?? '');

/** Pages hide from ARIA what is behind a dialog, and it still has a name. */
export const nameOfElement = (element: Element) => maskedName(element, isHiddenFromAria(element));

export function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function commonAncestor(a: Element, b: Element): Element | undefined {
  const ancestors = new Set(renderedAncestry(a));
  return renderedAncestry(b).find(element => ancestors.has(element));
}

/** The text that serves as the label of a field that has none. */
export const textBeside = perQuery((item: Item): Item | null => {
  const isCheckable = CHECKABLE.has(item.role);
  if (item.kind !== 'control' || (!isCheckable && !FIELDS.has(item.role))) return null;
  const control = controlOfItem(item);
  if (![said(control, 'placeholder'), ''].includes(nameOfElement(control))) return null;
  if (isCheckable && item.children.some(child => child.kind === 'text')) return null;

  const box = boxOfItem(item);
  const isBeside = (other: Item | undefined): other is Item => {
    if (other?.kind !== 'text' || other.text.length > LONGEST_CAPTION || other.parent === item) return false;
    if (other.parent?.kind === 'control' || !/[\p{L}\p{N}]/u.test(other.text)) return false;
    const { top, bottom } = boxOfItem(other);
    const reach = other === item.previous && !isCheckable ? NEAR : 0;
    return top < box.bottom && bottom + reach > box.top;
  };
  const closeness = (other: Item) => renderedAncestry(commonAncestor(other.element, control) ?? control).length;
  const sides = (isCheckable ? [item.next, item.previous] : [item.previous, item.next]).filter(isBeside);
  return sides.sort((a, b) => closeness(b) - closeness(a))[0] ?? null;
});

function columnHeading(element: Element): string {
  const cell = closest(element, 'td') as HTMLTableCellElement | null;
  const heading = cell && (closest(cell, 'table') as HTMLTableElement | null)?.rows[0]?.cells[cell.cellIndex];
  // A table of two columns is a form, with a label in each row.
  const isColumn = heading && isTag(heading, 'th') && (heading.parentElement?.childElementCount ?? 0) > 2;
  return isColumn ? textOf(heading) : '';
}

function pictureName(element: Element): string {
  const [title] = select(element, 'svg title');
  if (title) return normalizeWhiteSpace(textContent(title) ?? '');
  const [picture] = select(element, '[aria-label], [alt], [title]');
  return picture ? said(picture, 'aria-label') || said(picture, 'alt') || said(picture, 'title') : '';
}

export const captionOf = perQuery((item: Item): string => {
  const { kind, role, element } = item;
  if (kind === 'text') return item.text;
  if (kind === 'frame') return said(element, 'title') || said(element, 'aria-label') || said(element, 'name');
  // A row would be named by all that is in it.
  if (role === 'row') return said(element, 'aria-label');
  if (kind === 'container') return nameOfElement(element);
  const content = FIELDS.has(role) ? '' : textsIn(item).join(' ');
  if (role === 'clickable' || role === 'shape') {
    return (
      said(element, 'aria-label') || content || said(element, 'alt') || said(element, 'title') || pictureName(element)
    );
  }
  const name = nameOfElement(controlOfItem(item));
  if (name && name !== said(element, 'placeholder')) return name;
  const column = FIELDS.has(role) && columnHeading(element);
  if (column && !name) return column;
  // A placeholder may be only an example, but a heading over a field is seldom its label.
  const beside = textBeside(item);
  return (beside && (!name || beside.parent?.kind !== 'heading') && beside.text) || name || content;
});

/** What the markup gives away about a control: its type, its name in a form, the class of its icon. */
export function hintsOf(element: Element): string[] {
  const hints = ['name', 'id', 'autocomplete', ...TEST_ATTRIBUTES].map(name => said(element, name));
  if (matches(element, 'input:not([type=text], [type=button])')) hints.push(said(element, 'type'));
  return hints.filter(hint => hint && hint !== 'off');
}

/** Of a class such as `fa-trash`; and failing that, of one such as `trash-icon`. */
const ICON_CLASSES = [/\b(?:fa|bi|mdi|lucide|(?:glyph)?icon)-(?!only\b)([a-z][a-z\d-]*)/g, /([a-z]+)-icon\b/g];

export function iconOf(element: Element): string {
  const parts = [element, ...select(element, 'i, span, svg, use, img').slice(0, 4)];
  for (const pattern of ICON_CLASSES) {
    for (const part of parts) {
      const named = [...said(part, 'class').matchAll(pattern)].at(-1)?.[1];
      const file = matches(part, 'img, use') && /([a-z_-]+)(\.\w+)?$/i.exec(said(part, 'src') || said(part, 'href'));
      const icon = named ?? (file ? file[1] : /(\w+)Icon$/.exec(said(part, 'data-testid'))?.[1]);
      if (icon) return cut(icon, 30);
    }
  }
  return '';
}
