// What the page as a whole is up to: it asks for a log-in, is still loading, or is blank.
import { isVisible } from '../../aria/visibility';
import { checkVisibility, childElements, closest, matches, shadowOf } from '../../selectors/dom';
import { ownTexts } from '../../selectors/element-text';
import { selectDeep } from '../../selectors/tree';
import { mention, openingTag } from '../diagnosis/wording';
import { withClassWord } from './class-words';
import { appearedAt } from './past';
import type { Lead } from './sought';

const MOST_READ = 100;
const BUSY_CLASS = /\b(spinner|spinning|skeleton|shimmer|loading|loader)\b/;
const APP_ROOTS = 'body, main, [role=main], #root, #app, #__next';
const PICTURES_AND_FIELDS = 'img, svg, canvas, video, iframe, frame, object, embed, input, select, textarea, button';

export function loginForm(): Lead | undefined {
  // A form that sets a password asks for it twice.
  const [element, another] = selectDeep(document, 'input[type=password]').filter(isVisible);
  if (!element || another || matches(element, '[autocomplete~=new-password]')) return undefined;
  return { kind: 'loginForm', text: 'The page shows a log-in form.', element };
}

export function busy(): Lead | undefined {
  const declared = selectDeep(
    document,
    '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:indeterminate',
  );
  const element = [...declared, ...withClassWord(BUSY_CLASS)]
    .slice(0, MOST_READ)
    .find(each => isVisible(each) && (declared.includes(each) || isIndicator(each)));
  if (!element) return undefined;
  const sign = matches(element, '[aria-busy=true]')
    ? `${openingTag(element)} has aria-busy`
    : `it shows ${mention(element)}`;
  return { kind: 'busy', text: `The page is still loading something: ${sign}.`, element, time: appearedAt(element) };
}

/** Not the wrapper of something that can be loading. */
const isIndicator = (element: Element) =>
  !!closest(element, 'button') || !selectDeep(element, 'table, a, button, input, [role=row], li').some(hasContent);

export function blank(): Lead | undefined {
  const element = selectDeep(document, APP_ROOTS).find(root => checkVisibility(root) && !hasContent(root));
  if (!element) return undefined;
  const text = matches(element, 'body') ? 'The page is blank.' : `The page is blank: ${openingTag(element)} is empty.`;
  return { kind: 'blank', text, element };
}

function hasContent(root: Element): boolean {
  const pending = [root];
  for (let element = pending.pop(); element; element = pending.pop()) {
    const shadow = shadowOf(element);
    const isText = [element, shadow].some(parent => parent && ownTexts(parent).some(text => text.trim()));
    if ((isText || matches(element, PICTURES_AND_FIELDS)) && isVisible(element)) return true;
    for (const child of [...childElements(element), ...(shadow ? childElements(shadow) : [])]) pending.push(child);
  }
  return false;
}
