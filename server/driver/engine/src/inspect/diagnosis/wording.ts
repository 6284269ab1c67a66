// Puts elements and steps into words. It never prints an element's markup, which may hold a password.
import { isHiddenFromAria } from '../../aria/visibility';
import type { Step, TextMatch } from '../../generated';
import type { RoleStep } from '../../selectors/by-role';
import { attribute, tagOf } from '../../selectors/dom';
import { hasOwnText, meaningfulRole, textOf } from '../candidates';
import { looksGenerated } from '../durable';
import { maskDisplayed, maskedName } from '../secrets';

const LONGEST_QUOTE = 60;
const LONGEST_MESSAGE = 200;

export const TEXT_NOUNS = {
  role: 'name',
  text: 'text',
  label: 'label',
  placeholder: 'placeholder',
  altText: 'alt text',
  title: 'title',
  testId: 'test id',
};

export const STATE_OPTIONS = ['checked', 'disabled', 'expanded', 'level', 'pressed', 'selected'] as const;

/** Those in an emoji are a part of its picture. */
const INVISIBLE = /(?<![\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f])[\p{Cf}\ufe00-\ufe0f]|[^\S \t\r\n]/gu;

const escaped = (mark: string) =>
  mark.replace(/[^]/g, unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
const quoteUpTo = (length: number) => (text: string) =>
  `"${(text.length > length ? `${text.slice(0, length)}…` : text).replace(INVISIBLE, escaped)}"`;

export const quote = quoteUpTo(LONGEST_QUOTE);
/** For a message, whose end may be the point. */
export const quoteInFull = quoteUpTo(LONGEST_MESSAGE);
export const quoteMatch = (match: TextMatch) =>
  'regex' in match ? `/${match.regex}/${match.flags}` : quote(match.text);
export const capitalize = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
/** A quoted sentence has its own full stop. */
export const withFullStop = (text: string) => (/[.!?…]"$/.test(text) ? text : `${text}.`);
export const withArticle = (noun: string) => `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
export const listOf = (items: string[]) => new Intl.ListFormat('en-GB').format(items);

/** `<div id="menu">`: enough to find it in the markup. */
export function openingTag(element: Element): string {
  const id = attribute(element, 'id');
  const classes = (attribute(element, 'class') ?? '').split(/\s+/).filter(name => !looksGenerated(name));
  if (id && !looksGenerated(id)) return `<${tagOf(element)} id="${id}">`;
  return `<${tagOf(element)}${classes.length ? ` class="${classes.slice(0, 2).join(' ')}"` : ''}>`;
}

/** `button`, or `<div>` for an element with no role. */
export const nounFor = (element: Element) => meaningfulRole(element) ?? `<${tagOf(element)}>`;

/** `the button "Save"`, or `<div class="banner">`. */
export function mention(element: Element): string {
  const role = meaningfulRole(element);
  const text = () => (hasOwnText(element) ? maskDisplayed(textOf(element), element) : '');
  const name = maskedName(element, isHiddenFromAria(element)) || text();
  if (name) return `the ${nounFor(element)} ${quote(name)}`;
  return role ? `the ${role} ${openingTag(element)}` : openingTag(element);
}

function roleOptions(step: RoleStep): string {
  const options = STATE_OPTIONS.filter(option => step[option] != null).map(option => `${option}: ${step[option]}`);
  if (step.description) options.push(`the description ${quoteMatch(step.description)}`);
  return options.length ? ` with ${listOf(options)}` : '';
}

/** What the steps look for, with no article: `button named "Save" inside the dialog`. */
export function soughtBy(steps: Step[]): string {
  return steps.reduce((before, step) => {
    const inside = (noun: string) => (before ? `${noun} inside the ${before}` : noun);
    switch (step.kind) {
      case 'role':
        return inside(step.role + (step.name ? ` named ${quoteMatch(step.name)}` : '') + roleOptions(step));
      case 'selector':
        return inside(`match for ${step.selector}`);
      case 'hasText':
      case 'hasNotText':
        return `${before} ${step.kind === 'hasText' ? 'with' : 'without'} the text ${quoteMatch(step.match)}`;
      case 'has':
      case 'hasNot':
        return `${before} ${step.kind === 'has' ? 'with' : 'without'} ${withArticle(soughtBy(step.locator))}`;
      case 'and':
        return `${before} that is also ${withArticle(soughtBy(step.locator))}`;
      case 'or':
        return `${before} or ${soughtBy(step.locator)}`;
      case 'chain':
        return inside(soughtBy(step.locator));
      case 'within':
        return `${before} inside the ${soughtBy(step.locator)}`;
      case 'nth':
        return `${before} at index ${step.index}`;
      case 'visible':
        return `${step.visible ? 'visible' : 'hidden'} ${before}`;
      case 'ref':
        return `element with the reference ${step.ref}`;
      default:
        return 'match' in step ? inside(`element with the ${TEXT_NOUNS[step.kind]} ${quoteMatch(step.match)}`) : before;
    }
  }, '');
}
