// The words that say what activating an element does, for the guard on destructive actions.
import { isVisible } from '../aria/visibility';
import { DIALOGS, innerTextOf, isField, native, renderedAncestry } from '../elements/native';
import type { Consequence } from '../generated';
import { meaningfulRole } from '../inspect/candidates';
import { isInteractive } from '../inspect/pick';
import { closestAcrossShadows, isTag, matches, rootOf, select } from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { cut, FIELDS, iconOf, nameOfElement, said } from './captions';

const SUBMIT = 'button:not([type=button], [type=reset]), input:is([type=submit], [type=image])';
/** These say only that the dialog's question is answered with yes. */
const ASSENT = /^(ok|okay|yes|confirm|continue|proceed)\b/i;

const shownText = (element: Element) => normalizeWhiteSpace(innerTextOf(element) ?? '');
const takesInput = (element: Element) =>
  FIELDS.has(meaningfulRole(element) ?? '') || matches(element, '[contenteditable]');

/** The form's default button. With no form, a lone button beside a lone field is what a script would press. */
function pressedByEnter(field: Element): Element | undefined {
  const form = isField(field) && field.form;
  const submit = form && select(rootOf(field), SUBMIT).find(button => (button as HTMLButtonElement).form === form);
  if (submit) return submit;
  for (const wrapper of renderedAncestry(field).slice(1, 4)) {
    const controls = select(wrapper, 'button, [role=button], input, textarea, select').filter(isVisible);
    const others = controls.filter(control => control !== field);
    if (others.length)
      return others.length === 1 ? others.find(other => meaningfulRole(other) === 'button') : undefined;
  }
  return undefined;
}

export function consequence(element: Element, submits: boolean): Consequence {
  const around = renderedAncestry(element).find(at => isInteractive(at) || (isTag(at, 'label') && at.control));
  const control = (around && isTag(around, 'label') ? around.control : around) ?? element;
  const acting = (submits && takesInput(control) && pressedByEnter(control)) || control;

  const label = nameOfElement(acting) || said(acting, 'aria-label') || said(acting, 'title');
  const text = takesInput(acting) ? '' : shownText(acting);
  const name = (label.toLowerCase().includes(text.toLowerCase()) ? label : `${label} ${text}`.trim()) || iconOf(acting);
  const dialog = ASSENT.test(name) && closestAcrossShadows(acting, DIALOGS);
  const link = closestAcrossShadows(acting, 'a[href], area[href]');
  return {
    name: cut(dialog ? `${name} (${shownText(dialog)})` : name, 200),
    role: meaningfulRole(acting) ?? 'clickable',
    href: link ? URL.parse(said(link, 'href'), native(link, 'baseURI'))?.href : undefined,
    downloads: !!link && matches(link, '[download]'),
  };
}
