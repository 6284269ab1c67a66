// What the live view needs to know that its pictures do not show.
import { boundsOf } from '../actionability/geometry';
import { elementAt } from '../actionability/hit-test';
import { accessibleName } from '../aria';
import { focusedElement, isFrameOwner } from '../elements/native';
import { register, type ElementId } from '../elements/registry';
import type { Point, SelectList } from '../generated';
import { isTag } from '../selectors/dom';
import { mapIntoFrame } from './frames';

const MAX_SUGGESTIONS = 200;

export function selectAt(
  point: Point | undefined,
  suggestions: boolean,
): { frame: ElementId; point?: Point } | { select: SelectList } | null {
  const element = point ? elementAt(point) : focusedElement();
  if (!element) return null;
  if (isFrameOwner(element)) return { frame: register(element), point: point && mapIntoFrame(element, point) };
  if (suggestions) return isTag(element, 'input') && element.list ? { select: suggestionsOf(element) } : null;
  return isTag(element, 'select') && opensNativeList(element) ? { select: listOf(element) } : null;
}

/** List boxes and customisable selects are drawn in the page. */
function opensNativeList(select: HTMLSelectElement): boolean {
  if (select.multiple || select.size > 1 || select.matches(':disabled')) return false;
  return getComputedStyle(select, '::picker(select)').appearance !== 'base-select';
}

function isHidden(option: HTMLOptionElement): boolean {
  return [option, option.closest('optgroup')].some(each => each && getComputedStyle(each).display === 'none');
}

/** The options of a field's `<datalist>` that have its text in them. */
function suggestionsOf(field: HTMLInputElement): SelectList {
  const typed = field.value.toLowerCase();
  const fits = ({ value, label, disabled }: HTMLOptionElement) =>
    !disabled && !!value && `${value}\n${label}`.toLowerCase().includes(typed);
  const takesText = /^(text|search|url|tel|email|number)$/.test(field.type) && !field.readOnly;
  const fitting = Array.from((takesText && field.list?.options) || []).filter(fits);
  const options = fitting.slice(0, MAX_SUGGESTIONS).map(({ value, label }) => ({
    label: value,
    note: label && label !== value ? label : undefined,
    group: null,
    selected: false,
    disabled: false,
    hidden: false,
  }));
  return { element: register(field), rect: boundsOf(field), name: accessibleName(field), options };
}

/** Every option is listed, so that a position in the list is the option's index. */
function listOf(select: HTMLSelectElement): SelectList {
  const options = Array.from(select.options, option => ({
    label: option.label,
    group: option.closest('optgroup')?.label ?? null,
    selected: option.selected,
    disabled: option.matches(':disabled') || isHidden(option),
    hidden: isHidden(option),
  }));
  return { element: register(select), rect: boundsOf(select), name: accessibleName(select), options };
}

export function selectedText(): string {
  const focused = focusedElement();
  if (focused && isTag(focused, 'input') && focused.type === 'password') return '';
  return getSelection()?.toString() ?? '';
}
