// What the live view needs to know that its pictures do not show.
import { boundsOf } from '../actionability/geometry';
import { elementAt } from '../actionability/hit-test';
import { accessibleName } from '../aria';
import { focusedElement, isFrameOwner } from '../elements/native';
import { register, type ElementId } from '../elements/registry';
import type { Point, SelectList } from '../generated';
import { isTag } from '../selectors/dom';
import { mapIntoFrame } from './frames';

export function selectAt(
  point: Point | undefined,
): { frame: ElementId; point?: Point } | { select: SelectList } | null {
  const element = point ? elementAt(point) : focusedElement();
  if (!element) return null;
  if (isFrameOwner(element)) return { frame: register(element), point: point && mapIntoFrame(element, point) };
  return isTag(element, 'select') && opensNativeList(element) ? { select: listOf(element) } : null;
}

/** List boxes and customisable selects are drawn in the page. */
function opensNativeList(select: HTMLSelectElement): boolean {
  if (select.multiple || select.size > 1 || select.matches(':disabled')) return false;
  return getComputedStyle(select, '::picker(select)').appearance !== 'base-select';
}

/** Every option is listed, so that a position in the list is the option's index. */
function listOf(select: HTMLSelectElement): SelectList {
  const options = Array.from(select.options, option => ({
    label: option.label,
    group: option.closest('optgroup')?.label ?? null,
    selected: option.selected,
    disabled: option.matches(':disabled') || getComputedStyle(option).display === 'none',
  }));
  return { element: register(select), rect: boundsOf(select), name: accessibleName(select), options };
}

export function selectedText(): string {
  const focused = focusedElement();
  if (focused && isTag(focused, 'input') && focused.type === 'password') return '';
  return getSelection()?.toString() ?? '';
}
