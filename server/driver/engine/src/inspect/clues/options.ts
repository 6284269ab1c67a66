// Says which option `selectOption` asks for in vain, and which there are.
import { isAriaDisabled } from '../../aria/states';
import { controlOf } from '../../elements/retarget';
import type { OptionQuery } from '../../generated';
import { answers, canSelect } from '../../ops/select-option';
import { isTag } from '../../selectors/dom';
import { awaitsOptions } from '../diagnosis';
import { likenessTo, RELATED } from '../diagnosis/similarity';
import { listOf, quote } from '../diagnosis/wording';
import type { Lead, Sought } from './sought';

const MOST_LISTED = 8;

export function missingOptions({ matches: [element, another], situation }: Sought): Lead[] {
  const { options: queries } = situation;
  const select = element && !another && controlOf(element);
  if (!queries || !select || !isTag(select, 'select') || isAriaDisabled(select)) return [];
  if (canSelect(select, queries) || awaitsOptions(select, situation)) return [];
  const sentences = queries.flatMap(query => complaintOf(query, [...select.options]) ?? []);
  return sentences.slice(0, 2).map(text => ({ kind: 'missingOption', text, element: select }));
}

function complaintOf(query: OptionQuery, options: HTMLOptionElement[]): string | undefined {
  const found = options.find((option, index) => answers(option, index, query));
  if (found) return isAriaDisabled(found) ? `The option ${quote(found.label)} is disabled.` : undefined;
  const wanted = query.valueOrLabel ?? query.label ?? query.value;
  if (wanted === undefined) {
    return `There is no option at index ${query.index}. The <select> has ${options.length}, which count from 0.`;
  }

  const likeness = likenessTo(wanted, true);
  const scoreOf = (text: string) => (likeness(text).score < RELATED ? 0 : likeness(text).score);
  const ranked = options
    .map(option => ({ option, byLabel: scoreOf(option.label), byValue: scoreOf(option.value) }))
    .sort((a, b) => Math.max(b.byLabel, b.byValue) - Math.max(a.byLabel, a.byValue));
  const listed = ranked.slice(0, MOST_LISTED).map(({ option, byLabel, byValue }) => {
    const showsValue = option.value !== option.label && (query.value !== undefined || byValue > byLabel);
    const notes = [showsValue && `value ${quote(option.value)}`, isAriaDisabled(option) && 'disabled'].filter(Boolean);
    return quote(option.label) + (notes.length ? ` (${notes.join(', ')})` : '');
  });
  if (ranked.length > MOST_LISTED) listed.push(`${ranked.length - MOST_LISTED} more`);
  const how = query.valueOrLabel !== undefined ? '' : `with the ${query.label === undefined ? 'value' : 'label'} `;
  return `There is no option ${how}${quote(wanted)}. The <select> has ${listOf(listed)}.`;
}
