// Words the completions, in the spelling of the language that is being typed.
import type { Completion } from '../../generated';
import { membersOf, type Member, type Slot } from '../api/members';
import { typeOfBuiltIn } from '../api/types';
import type { StringLiteral } from '../syntax/strings';
import type { Field, Language } from '../syntax/tree';
import { escapeText } from '../translate/print';
import { environment } from './globals';
import type { Word } from './words';

const GLOBALS = 'page expect context browser request test chromium selectors devices console process';
const MOST_USED = /^(getBy|locator$|goto$|filter$|first$|not$|toBeVisible$|toHaveText$)/;
const MOST_USED_ON_LOCATOR = /^(click|fill|press|check|count)$/;
/** Python cannot use these as they are. */
const PYTHON_KEYWORDS = /^(and|or|continue)$/;

const capitalise = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

function spell(name: string, language: Language): string {
  if (language === 'C#') return capitalise(name);
  if (language !== 'Python') return name;
  return PYTHON_KEYWORDS.test(name) ? `${name}_` : name.replace(/[A-Z]+(?![a-z])|[A-Z]/g, '_$&').toLowerCase();
}

function spellMember({ name, isAsync }: Member, language: Language): string {
  if (language !== 'Java') return spell(name, language) + (language === 'C#' && isAsync ? 'Async' : '');
  if (name === 'goto') return 'navigate';
  return name
    .replace(/^toBe/, 'is')
    .replace(/^toHave/, 'has')
    .replace(/^toContain/, 'contains')
    .replace(/^toMatch/, 'matches');
}

/** Lower comes first. The older methods that take a selector come last. */
function rank({ name, parameters }: Member, type: string): number {
  if (name === 'getByRole') return 0;
  if (MOST_USED.test(name) || (type === 'Locator' && MOST_USED_ON_LOCATOR.test(name))) return 1;
  return parameters?.[0]?.name === 'selector' && name !== 'frameLocator' ? 3 : 2;
}

function signature({ parameters, result }: Member): string {
  return parameters ? `(${parameters.map(each => each.name + (each.isOptional ? '?' : '')).join(', ')})` : result;
}

export function memberOffers(type: string | undefined, language: Language): Completion[] {
  if (!type) return [];
  const members = membersOf(type).filter(
    ({ name, isSupported }) =>
      isSupported && (language === 'JavaScript' || !name.startsWith('$')) && !(language === 'Python' && name === 'not'),
  );
  members.sort((one, other) => rank(one, type) - rank(other, type) || (one.name < other.name ? -1 : 1));
  const offers = members.map((member): Completion => {
    const detail = signature(member);
    return {
      label: spellMember(member, language),
      kind: member.parameters ? 'method' : 'property',
      detail: detail === 'Data' ? undefined : detail,
    };
  });
  const hasNegatedTwins = language === 'Python' && type.endsWith('Assertions');
  return hasNegatedTwins ? [...offers, ...offers.map(each => ({ ...each, label: `not_${each.label}` }))] : offers;
}

/** `own` are the names that the text itself declares. */
export function variableOffers(own: string[], language: Language): Completion[] {
  const declared = Object.keys(globalThis);
  const builtIn = language === 'JavaScript' ? GLOBALS.split(' ') : [spell('page', language)];
  const variables = [...new Set([...own, ...declared, ...builtIn])].map((name): Completion => {
    const type = own.includes(name) ? undefined : environment.typeOfGlobal(name);
    return {
      label: name,
      kind: 'variable',
      detail: type === 'Record' || type === typeOfBuiltIn(name) ? undefined : type,
    };
  });
  const finders = memberOffers('Page', language).filter(({ label }) => /^(get_?by|(frame_?)?locator$)/i.test(label));
  return [...variables, ...finders];
}

export function fieldOffers(slot: Slot | undefined, given: Field[], language: Language): Completion[] {
  const taken = given.map(({ key }) => key?.kind === 'string' && key.value);
  const separator = language === 'Python' ? '=' : language === 'C#' ? ' = ' : ': ';
  // Only JavaScript has abort signals.
  const fields = (slot?.fields ?? []).filter(
    ({ name, isSupported }) => isSupported && !taken.includes(name) && (name !== 'signal' || language === 'JavaScript'),
  );
  fields.sort((one, other) => Number(other.name === 'name') - Number(one.name === 'name'));
  return fields.map(({ name, isBoolean, values }) => {
    const label = spell(name, language);
    return {
      label,
      kind: 'option',
      insert: label + separator,
      detail: isBoolean ? 'boolean' : values.join(' | ') || undefined,
    };
  });
}

/** For a value that has no quotation mark yet. */
export function valueOffers(slot: Slot | undefined, language: Language): Completion[] {
  if (slot?.isBoolean) {
    return ['true', 'false'].map(word => ({ label: language === 'Python' ? capitalise(word) : word, kind: 'value' }));
  }
  // Which roles are worth offering is a question for the page, once the quotation mark is typed.
  if (!slot || slot.name === 'role' || language === 'Java' || language === 'C#') return [];
  const mark = language === 'Python' ? '"' : "'";
  return slot.values.map(word => ({ label: word, kind: 'value', insert: mark + word + mark }));
}

function escapeFor(word: string, { quote, prefix }: StringLiteral): string {
  const escaped = prefix.includes('@')
    ? word.replaceAll('"', '""')
    : prefix.includes('r')
      ? word
      : escapeText(word, quote);
  return /[f$]/.test(prefix) ? escaped.replace(/[{}]/g, '$&$&') : escaped;
}

/** With no `literal`, the word is a member of an enum such as `AriaRole`. */
export function wordOffers(words: Word[], literal: StringLiteral | undefined, language: Language): Completion[] {
  return words.map(({ word, count }) => {
    const detail = count === undefined ? undefined : count === 1 ? '1 match' : `${count} matches`;
    if (!literal) return { label: language === 'Java' ? word.toUpperCase() : capitalise(word), kind: 'value', detail };
    const escaped = escapeFor(word, literal);
    // The last `$0` is taken for the cursor, so one in the word itself is safe.
    return { label: word, kind: 'value', detail, insert: escaped === word ? undefined : `${escaped}$0` };
  });
}
