// Chooses options in a <select>.
import { isDisabled } from '../aria';
import { announceChange } from '../elements/native';
import { nodeById } from '../elements/registry';
import { controlOf } from '../elements/retarget';
import { unreadiness } from '../elements/states';
import type { OptionQuery } from '../generated';
import { done, Refusal, waiting, type Outcome } from '../request/outcome';
import { normalizeWhiteSpace } from '../selectors';
import { isTag } from '../selectors/dom';
import { slot } from '../toolkit-slot';

export function selectOption(element: Element, queries: OptionQuery[], force: boolean): Outcome {
  const missing = force ? undefined : unreadiness(element, ['visible', 'enabled']);
  if (missing) return waiting(missing);
  const select = controlOf(element);
  if (!isTag(select, 'select')) throw new Refusal('Element is not a <select> element');

  const chosen = findOptions(select, queries);
  if (!chosen) return waiting('did not find some options');
  if (!isDisabled(select) && chosen.some(option => isDisabled(option))) {
    return waiting('option being selected is not enabled');
  }
  select.selectedIndex = -1;
  for (const option of chosen) option.selected = true;
  slot.toolkit?.recordSelect(select);
  announceChange(select);
  return done(chosen.map(option => option.value));
}

export function canSelect(element: Element, queries: OptionQuery[]): boolean {
  const select = controlOf(element);
  return isTag(select, 'select') && !!findOptions(select, queries)?.every(option => !isDisabled(option));
}

/** A multiple select needs an option for every query. Any other takes the first option that answers one. */
function findOptions(select: HTMLSelectElement, queries: OptionQuery[]): HTMLOptionElement[] | undefined {
  const options = Array.from(select.options);
  const indexes = queries.map(query => options.findIndex((option, index) => answers(option, index, query)));
  const found = options.filter((_option, index) => indexes.includes(index));
  if (select.multiple) return indexes.includes(-1) ? undefined : found;
  return queries.length > 0 && found.length === 0 ? undefined : found.slice(0, 1);
}

export function answers(option: HTMLOptionElement, position: number, query: OptionQuery): boolean {
  const { valueOrLabel, value, label, index, element } = query;
  const isLabelled = (text: string) => normalizeWhiteSpace(option.label) === normalizeWhiteSpace(text);
  return (
    (element === undefined || nodeById(element) === option) &&
    (index === undefined || index === position) &&
    (value === undefined || value === option.value) &&
    (label === undefined || isLabelled(label)) &&
    (valueOrLabel === undefined || valueOrLabel === option.value || isLabelled(valueOrLabel))
  );
}
