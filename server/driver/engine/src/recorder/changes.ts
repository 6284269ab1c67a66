// Draws assertions from the difference between what the page shows now and what it showed when the last gesture began.
import { checkedState } from '../aria/states';
import { isVisible } from '../aria/visibility';
import { DIALOGS, isContentEditable, isField, renderedAncestry } from '../elements/native';
import { watched } from '../elements/passwords';
import type { Change, Preferences, Step } from '../generated';
import { excerpt, hasOwnText, meaningfulRole, textOf } from '../inspect/candidates';
import { generateLocator } from '../inspect/generator';
import { summarize } from '../inspect/pick';
import { find, isOnly, take } from '../inspect/search';
import { filledPasswords, isPasswordField, maskedName } from '../inspect/secrets';
import { withQueryCache } from '../selectors';
import { hasAttribute, isTag, matches } from '../selectors/dom';
import { looksLikeMessage, PastNotices } from './notices';
import { recordIds, steadyPart } from './steady-text';
import { survey } from './survey';
import { isPositional, locatorWithout } from './targets';

/** The code is printed in Rust. */
type UnprintedChange = Omit<Change, 'code'>;

/** The most telling first. */
const KINDS = ['message', 'dialog', 'heading', 'checked', 'value', 'text'] as const;
type Kind = (typeof KINDS)[number];

/** One thing that the page shows. `state` is its text, its name, its value, or whether it is checked. */
interface Fact {
  kind: Kind;
  element: Element;
  state: string;
}

const MESSAGES = '[role=alert], [role=status], output, [aria-live=polite], [aria-live=assertive]';
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const LONGEST_MESSAGE = 300;
const LONGEST_VALUE = 200;
/** Each try costs a few queries, and may come to nothing. */
const TRIES_PER_CHANGE = 4;
/** More than these that only look like messages are a list of something, as in a chat. */
const MAX_UNMARKED_MESSAGES = 2;

let baseline: Fact[] | undefined;
/** A page may clear a password field and show what it held. */
const typedSecrets = new Map<Element, string>();
const pastNotices = new PastNotices<UnprintedChange>();

export const keepSecret = (field: Element, value: string) => void typedSecrets.set(field, value);

export function markBaseline(): void {
  baseline = withQueryCache(facts);
  pastNotices.clear();
}

export function forgetBaseline(): void {
  baseline = undefined;
  typedSecrets.clear();
  pastNotices.clear();
}

function factOf(element: Element): Omit<Fact, 'element'> | undefined {
  if (matches(element, DIALOGS)) return { kind: 'dialog', state: maskedName(element) };
  if (matches(element, HEADINGS)) return { kind: 'heading', state: textOf(element) };
  if (matches(element, MESSAGES) && textOf(element).length <= LONGEST_MESSAGE) {
    return { kind: 'message', state: textOf(element) };
  }
  const checked = isTag(element, 'input') || hasAttribute(element, 'aria-checked') ? checkedState(element) : undefined;
  if (checked !== undefined) return checked === 'mixed' ? undefined : { kind: 'checked', state: String(checked) };
  if (isField(element)) {
    const hasNoValue =
      isPasswordField(element) || /^(file|image|button|submit|reset|select-multiple)$/.test(element.type);
    return hasNoValue ? undefined : { kind: 'value', state: element.value };
  }
  return hasOwnText(element) ? { kind: 'text', state: textOf(element) } : undefined;
}

function facts(): Fact[] {
  const found: Fact[] = [];
  survey({
    shown(element) {
      const fact = factOf(element);
      if (fact) found.push({ ...fact, element });
    },
  });
  return found;
}

/** The facts of `these` that `those` lack. An element that was drawn again as it was is no news. */
function lacking(these: Fact[], those: Fact[]): Fact[] {
  const keyOf = ({ kind, state }: Fact) => `${kind} ${state}`;
  const states = new Map(those.map(fact => [fact.element, keyOf(fact)]));
  const present = new Set(these.map(fact => fact.element));
  const replaced = new Map<string, number>();
  for (const fact of those) {
    if (!present.has(fact.element)) replaced.set(keyOf(fact), (replaced.get(keyOf(fact)) ?? 0) + 1);
  }
  return these.filter(fact => {
    const key = keyOf(fact);
    if (states.has(fact.element)) return states.get(fact.element) !== key;
    const doubles = replaced.get(key) ?? 0;
    replaced.set(key, doubles - 1);
    return doubles <= 0;
  });
}

const assertion = (locator: Step[], words: string, matcher: string, ...values: string[]): UnprintedChange => ({
  locator,
  words: `Check that ${words}`,
  matcher,
  not: false,
  arguments: values,
});

function called(element: Element, text = ''): string {
  const { role, name } = summarize(element);
  const noun = meaningfulRole(element) && role !== 'paragraph' ? role : 'text';
  return name && !text.includes(name) ? `the ${noun} "${name}"` : `the ${noun}`;
}

const byRole = (role: string, name: string, exact = false): Step[] => [
  { kind: 'role', role, name: name ? { text: name, exact } : undefined },
];

function isSteady(locator: Step[]): boolean {
  const texts = JSON.stringify(locator).matchAll(/"text":"((?:[^"\\]|\\.)*)"/g);
  return !isPositional(locator) && [...texts].every(([, text = '']) => steadyPart(text) === text);
}

const steadyText = ({ element, state }: Fact) => excerpt(steadyPart(state, recordIds(element)));

/** Finds the element by the text, and so needs only to be visible. */
function shown(fact: Fact, preferences: Preferences): UnprintedChange | undefined {
  const { element, kind } = fact;
  const text = steadyText(fact);
  // A sign or a bare number, such as a pager's arrow or a row's id, says nothing by being there.
  if (kind !== 'dialog' && !/\p{L}{2}|\p{Ideographic}|\p{Sc}\s?\d|\d\s?\p{Sc}/u.test(text)) return undefined;
  const role = kind === 'dialog' || kind === 'heading' ? meaningfulRole(element) : undefined;
  const forms = [false, true].map((exact): Step[] =>
    role ? byRole(role, text, exact) : [{ kind: 'text', match: { text, exact } }],
  );
  const locator = forms.find(steps => isOnly(element, steps)) ?? generateLocator(element, preferences);
  const tellsText = !text || JSON.stringify(locator).includes(JSON.stringify(text));
  if (!isSteady(locator) || !tellsText) return undefined;
  return assertion(locator, `the ${role ?? 'text'}${text && ` "${text}"`} is shown`, 'toBeVisible');
}

/** Finds the element by something else, so that a failure can say what the text was instead. */
function says(fact: Fact, preferences: Preferences): UnprintedChange | undefined {
  const { element, state } = fact;
  // What a counter says is no id, even if the address has the same number.
  const text = /^\d{1,4}$/.test(state) ? state : steadyText(fact);
  const locator = /[\p{L}\p{N}]/u.test(text) && locatorWithout(element, state, preferences);
  if (!locator || !isSteady(locator)) return undefined;
  const matcher = text === state ? 'toHaveText' : 'toContainText';
  return assertion(locator, `${called(element, state)} says "${text}"`, matcher, text);
}

/** The value of an option such as `<option value=17>Ada</option>`. */
const isRecordKey = ({ value, selectedOptions }: HTMLSelectElement) =>
  /^\d+$/.test(value) && !selectedOptions[0]?.label.includes(value);

function holds({ element, kind, state }: Fact, preferences: Preferences): UnprintedChange | undefined {
  const locator = generateLocator(element, preferences);
  if (!isSteady(locator) || !isOnly(element, locator)) return undefined;
  if (kind === 'checked') {
    const not = state === 'false';
    return { ...assertion(locator, `${called(element)} is ${not ? 'not ' : ''}checked`, 'toBeChecked'), not };
  }
  if (state.length > LONGEST_VALUE || (isTag(element, 'select') && isRecordKey(element))) return undefined;
  const words = `${called(element)} ${state ? `has the value "${state}"` : 'is empty'}`;
  return assertion(locator, words, 'toHaveValue', state);
}

function closed({ element, state }: Fact): UnprintedChange | undefined {
  const role = matches(element, '[role=alertdialog]') ? 'alertdialog' : 'dialog';
  const name = excerpt(steadyPart(state));
  const locator = byRole(role, name);
  if (find(locator).length) return undefined;
  return assertion(locator, `the ${role}${name && ` "${name}"`} is closed`, 'toBeHidden');
}

function assertionOf(fact: Fact, existed: boolean, preferences: Preferences): UnprintedChange | undefined {
  if (!isVisible(fact.element)) return undefined;
  const { order, testIdAttribute } = preferences;
  const isByTestId = order[0] === 'testId' && hasAttribute(fact.element, testIdAttribute);
  switch (fact.kind) {
    case 'dialog':
      return shown(fact, preferences);
    case 'heading':
      return (isByTestId ? says(fact, preferences) : undefined) ?? shown(fact, preferences);
    case 'checked':
    case 'value':
      return existed ? holds(fact, preferences) : undefined;
    case 'message':
      if (matches(fact.element, MESSAGES) || existed || isByTestId) {
        return says(fact, preferences) ?? shown(fact, preferences);
      }
      return shown(fact, preferences) ?? says(fact, preferences);
    case 'text':
      return (existed || isByTestId ? says(fact, preferences) : undefined) ?? shown(fact, preferences);
  }
}

/** Takes the first texts that look like messages for such, but for the parts of a message. */
function withUnmarkedMessages(fresh: Fact[]): Fact[] {
  const messages = new Set(fresh.filter(fact => fact.kind === 'message').map(fact => fact.element));
  const limit = messages.size + MAX_UNMARKED_MESSAGES;
  return fresh.map(fact => {
    const { kind, element, state } = fact;
    if (kind !== 'text' || messages.size === limit || state.length > LONGEST_MESSAGE) return fact;
    if (!looksLikeMessage(element, state) || isContentEditable(element)) return fact;
    if (renderedAncestry(element).some(outer => messages.has(outer))) return fact;
    messages.add(element);
    return { ...fact, kind: 'message' };
  });
}

/** The news, the most telling first, without the text that a message, a heading or an editor already accounts for. */
function news(now: Fact[], existed: Set<Element>, { testIdAttribute }: Preferences): Fact[] {
  const headings = now.filter(fact => fact.kind === 'heading');
  const main = headings.find(fact => matches(fact.element, 'h1, [aria-level="1"]')) ?? headings[0];
  const changed = withUnmarkedMessages(baseline ? lacking(now, baseline) : now);
  const fresh = baseline ? changed : changed.filter(fact => fact.kind === 'message' || fact === main);
  const wholes = new Set(fresh.filter(fact => /message|heading/.test(fact.kind)).map(fact => fact.element));
  const isPart = ({ element, kind }: Fact) =>
    kind === 'text' && (isContentEditable(element) || renderedAncestry(element).some(outer => wholes.has(outer)));
  // A new page has many headings. After the first, text that its author has named for tests says more.
  const firstHeading = fresh.find(fact => fact.kind === 'heading');
  const rank = (fact: Fact) => {
    if (fact.kind === 'heading' && fact !== firstHeading) return KINDS.length * 2;
    if (fact.kind === 'text' && hasAttribute(fact.element, testIdAttribute)) return KINDS.indexOf('heading') * 2 + 1;
    return KINDS.indexOf(fact.kind) * 2 + Number(fact.kind === 'text' && !existed.has(fact.element));
  };
  return fresh.filter(fact => !isPart(fact)).sort((a, b) => rank(a) - rank(b));
}

function* candidates(preferences: Preferences, limit: number): Generator<UnprintedChange | undefined> {
  const now = facts();
  const existed = new Set(baseline?.map(fact => fact.element));
  const fresh = news(now, existed, preferences).slice(0, limit * TRIES_PER_CHANGE);
  const isNotice = (fact: Fact) => fact.kind === 'message' || fact.kind === 'dialog';
  for (const fact of fresh.filter(isNotice)) {
    const offer = assertionOf(fact, existed.has(fact.element), preferences);
    if (offer && fact.kind === 'message') pastNotices.note(fact.element, fact.state, offer);
    yield offer;
  }
  yield* pastNotices.gone(new Set(now.filter(fact => fact.state).map(fact => fact.element)));
  for (const fact of lacking(baseline ?? [], now)) if (fact.kind === 'dialog') yield closed(fact);
  for (const fact of fresh) if (!isNotice(fact)) yield assertionOf(fact, existed.has(fact.element), preferences);
}

export function changes(preferences: Preferences, limit: number): UnprintedChange[] {
  return withQueryCache(() => {
    const inFields = filledPasswords(document).map(({ field }) => field.value);
    const secrets = [...typedSecrets.values(), ...inFields, ...watched.displays.values()]
      .filter(Boolean)
      .map(secret => JSON.stringify(secret).slice(1, -1));
    const seen = new Set<string>();
    function* fit() {
      for (const change of candidates(preferences, limit)) {
        const json = JSON.stringify(change);
        if (!change || seen.has(json) || secrets.some(secret => json.includes(secret))) continue;
        seen.add(json);
        yield change;
      }
    }
    return take(fit(), limit);
  });
}
