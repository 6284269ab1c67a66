// Finds the fields for which the browser has refused to submit a form.
import { native } from '../../elements/native';
import { memory } from '../../memory/store';
import { selectDeep } from '../../selectors/tree';
import { mention, quoteInFull, withFullStop } from '../diagnosis/wording';
import { isPasswordField, MASK } from '../secrets';
import type { Lead } from './sought';

const MOST_NAMED = 3;

export function refusedForm(): Lead | undefined {
  const invalid = selectDeep(document, 'input:invalid, select:invalid, textarea:invalid') as HTMLInputElement[];
  const timeOf = (field: Element) => memory.refusals.get(field) ?? -Infinity;
  const refused = invalid.filter(field => memory.refusals.has(field));
  const time = Math.max(...refused.map(timeOf));
  const { form } = refused.find(field => timeOf(field) === time) ?? {};
  const fields = refused.filter(field => field.form === form);
  if (!fields.length) return undefined;

  const who = form && !native(form, 'noValidate') ? 'The browser refused to submit the form' : 'The form is not valid';
  const rest = fields.length > MOST_NAMED ? [`${fields.length - MOST_NAMED} more fields are invalid`] : [];
  const text = withFullStop(`${who}: ${[...fields.slice(0, MOST_NAMED).map(complaintOf), ...rest].join('; ')}`);
  return { kind: 'refusedForm', text, element: fields[0], time };
}

function complaintOf(field: HTMLInputElement): string {
  const { validationMessage, validity, title, value } = field;
  // The browser shows the title as the hint to a pattern, and may quote the value.
  const message = validity.patternMismatch && title ? `${validationMessage} ${title}` : validationMessage;
  const masked = value && isPasswordField(field) ? message.replaceAll(`'${value}'`, MASK) : message;
  return `${mention(field)} says ${quoteInFull(masked)}`;
}
