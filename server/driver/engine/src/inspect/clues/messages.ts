// The alerts, validation messages, toasts and dialogs that the page shows.
import { labelsOf } from '../../aria/labels';
import { isVisible } from '../../aria/visibility';
import { DIALOGS, innerTextOf, isField, renderedAncestry } from '../../elements/native';
import { holds } from '../../observe/layers';
import { perQuery } from '../../selectors/cache';
import { attribute, boxOf, closest, isTag, matches, referencedBy, select, selectFirst } from '../../selectors/dom';
import { normalizeWhiteSpace } from '../../selectors/text-match';
import { selectDeep } from '../../selectors/tree';
import { meaningfulRole, textOf } from '../candidates';
import { wordsOf } from '../diagnosis/similarity';
import { capitalize, mention, quoteInFull, withFullStop } from '../diagnosis/wording';
import { maskDisplayed } from '../secrets';
import { withClassWord } from './class-words';
import { appearedAt, openedAt } from './past';
import type { Lead } from './sought';

const MOST_ERRORS = 3;
const MOST_OTHERS = 2;
const MOST_READ = 100;
/** What is larger is a part of the page, and no message. */
const LONGEST_MESSAGE = 400;
const MOST_PARTS = 25;

const LIVE = '[role=alert], [role=status], [aria-live]:not([aria-live=off])';
const FIELDS = 'input:not([type=hidden]), select, textarea, [contenteditable], [role=combobox], [role=textbox]';
const ERROR_CLASS = /\b(error\w*|danger|invalid|fail(ed|ure))\b/;
const NOTICE_CLASS = /\b(toast\w*|snack\w*|notification|notice|flash|alert|message(s|list)?)\b/;
const EMPTY_CLASS = /\b(empty|no (rows|data|results|items))\b/;
const FAULT_WORDS =
  /\b(errors?|fail\w*|wrong|invalid|incorrect|unable|cannot|could not|must|required|denied|forbidden|expired|unavailable|already|try again|not (be|been|found|allowed|saved|valid))\b|n['’]t\b/i;
const SUCCESS_WORDS =
  /\b(success\w*|saved|added|created|updated|changed|deleted|removed|sent|copied|completed|published|submitted|done|welcome|thanks?)\b/i;

/** Whether the words tell how something went, and so are not those of a control or a record. */
export const readsAsMessage = (text: string) => FAULT_WORDS.test(text) || SUCCESS_WORDS.test(text);

const classWordsOf = (element: Element) => wordsOf(attribute(element, 'class') ?? '').join(' ');

const shownText = perQuery((element: Element) =>
  maskDisplayed(normalizeWhiteSpace(innerTextOf(element) || textOf(element)), element),
);

/** What only a screen reader is given is a pixel wide. */
const isOnShow = (element: Element) => isVisible(element) && boxOf(element).width > 2 && boxOf(element).height > 2;

const emptyStates = () => withClassWord(EMPTY_CLASS).slice(0, MOST_READ).filter(isMessage);

export const showsEmptyState = () => emptyStates().length > 0;

export function messages(matched: Element[]): Lead[] {
  const ofFields = declaredFieldErrors();
  const isTold = (element: Element) => ofFields.some(({ notes }) => notes.some(note => overlap(note, element)));
  const open = dialogs(matched);
  const isQuoted = ({ kind, element }: Lead) =>
    kind === 'message' && open.some(dialog => holds(dialog.element, element ?? null));
  const others = candidates()
    .filter(element => !isTold(element))
    .flatMap(element => leadOf(element) ?? [])
    .filter(lead => !isQuoted(lead));
  // A field that is only marked has its message among the others, if it has one.
  const told = ofFields.filter(({ notes, field }) => notes.length || !others.some(lead => lead.field === field));
  const all: MessageLead[] = [...told.map(({ field, notes }) => fieldError(field, notes)), ...others, ...open];
  // The newest first, and then that of a field before the form's summary.
  const ranked = all
    .filter((lead, index) => all.findIndex(other => other.text === lead.text) === index)
    .sort((a, b) => Math.round(((b.time ?? 0) - (a.time ?? 0)) / 1000) || Number(!a.field) - Number(!b.field));
  return [
    ...ranked.filter(lead => lead.kind === 'errorMessage').slice(0, MOST_ERRORS),
    ...ranked.filter(lead => lead.kind === 'message').slice(0, MOST_OTHERS),
  ];
}

type MessageLead = Lead & { field?: Element };
type DialogLead = Lead & { element: Element };

const overlap = (one: Element, other: Element) => holds(one, other) || holds(other, one);

function declaredFieldErrors(): { field: Element; notes: Element[] }[] {
  const fields = selectDeep(document, '[aria-invalid]:not([aria-invalid=false], [aria-invalid=""])');
  return fields
    .slice(0, MOST_READ)
    .filter(isVisible)
    .map(field => {
      const [own, described] = ['aria-errormessage', 'aria-describedby'].map(name =>
        referencedBy(field, name).filter(note => isVisible(note) && shownText(note)),
      ) as [Element[], Element[]];
      // A description may also be a standing hint.
      const errors = described.filter(note => matches(note, LIVE) || toneOf(note) === 'error');
      const isExplained = candidates().some(other => fieldOf(other) === field);
      return { field, notes: [own, errors, isExplained ? [] : described].find(notes => notes.length) ?? [] };
    });
}

function fieldError(field: Element, notes: Element[]): MessageLead {
  const [note = field] = notes;
  const fault = notes.length ? `has the error ${quoteInFull(notes.map(shownText).join(' '))}` : 'is marked as invalid';
  const text = withFullStop(`${capitalize(mention(field))} ${fault}`);
  return { kind: 'errorMessage', text, element: note, time: appearedAt(note), field };
}

function isMessage(element: Element): boolean {
  if (closest(element, 'a, button, [role=button], [role=menuitem], [role=tab], [contenteditable]')) return false;
  if (isField(element) || !isOnShow(element) || textOf(element).length > LONGEST_MESSAGE) return false;
  // A region may be live only for the sake of its spinner.
  if (select(element, '*').length > MOST_PARTS) return false;
  // A field's wrapper and its caption take the field's error class too.
  const isCaption = isTag(element, 'label') && !!element.control && labelsOf(element.control)[0] === element;
  return !isCaption && !selectFirst(element, FIELDS) && /\p{L}{2}/u.test(shownText(element));
}

/** In a table, such a class colours a record's status. */
const isData = (element: Element) =>
  /\b(badge|tag|chip|pill)\b/.test(classWordsOf(element)) ||
  (!!closest(element, 'td, [role=gridcell]') &&
    !selectFirst(closest(element, 'td, [role=gridcell]') as Element, FIELDS));

const messagesIn = perQuery((root: Document): Element[] => {
  const styled = [ERROR_CLASS, NOTICE_CLASS].flatMap(words => withClassWord(words).slice(-10 * MOST_READ));
  const found = [...new Set([...selectDeep(root, LIVE), ...styled.filter(element => !isData(element))])]
    .filter(isVisible)
    .slice(0, MOST_READ)
    .concat(emptyStates())
    .filter(isMessage);
  // A toast's title and body are one message, and the toasts of a stack are not.
  const isWhole = (element: Element) => matches(element, '[role]') || /error|success/.test(classWordsOf(element));
  const wholeOf = (part: Element) => {
    const around = renderedAncestry(part).filter(at => found.includes(at));
    return around.find(isWhole) ?? (around.at(-1) as Element);
  };
  const innermost = found.filter(element => !found.some(other => other !== element && holds(element, other)));
  return [...new Set(innermost.map(wholeOf))];
});

const candidates = () => messagesIn(document);

function toneOf(element: Element): 'error' | 'success' | 'warning' | undefined {
  const parts = [...renderedAncestry(element).slice(0, 2), ...select(element, '[class]').slice(0, 20)];
  const words = parts.map(classWordsOf).join(' ');
  if (ERROR_CLASS.test(words)) return 'error';
  return /\bsuccess/.test(words) ? 'success' : /\bwarn/.test(words) ? 'warning' : undefined;
}

/** The field whose own wrapper the message is in. */
function fieldOf(message: Element): Element | undefined {
  for (const at of renderedAncestry(message).slice(1, 6)) {
    if (matches(at, 'form, main, body, dialog, [role=dialog]')) break;
    const [field, another] = select(at, FIELDS).filter(isVisible);
    if (field) return another ? undefined : field;
  }
  return undefined;
}

function leadOf(element: Element): MessageLead | undefined {
  const [text, tone, time] = [shownText(element), toneOf(element), appearedAt(element)];
  const isAlert = matches(element, '[role=alert], [aria-live=assertive]');
  const tellsOfFault = tone !== 'success' && FAULT_WORDS.test(text);
  const isGood = tone === 'success' || (!tellsOfFault && SUCCESS_WORDS.test(text));
  const isError = tone === 'error' || tellsOfFault || (isAlert && !isGood && time !== undefined);
  // A page has its standing banners.
  if (time === undefined && !isError && !isGood) return undefined;

  const field = tone === 'error' ? fieldOf(element) : undefined;
  if (field) return fieldError(field, [element]);
  const noun = isAlert ? 'alert' : isError ? 'error' : 'message';
  const mayBeStanding = time === undefined && tone === 'warning';
  const kind = isError && !mayBeStanding ? 'errorMessage' : 'message';
  return { kind, text: withFullStop(`The page shows the ${noun} ${quoteInFull(text)}`), element, time };
}

/** One that has come up may be waiting for an answer that the test does not give. */
function dialogs(matched: Element[]): DialogLead[] {
  const asks = (element: Element) => !matches(element, 'button') && !!selectFirst(element, 'button');
  const open = [...selectDeep(document, DIALOGS), ...withClassWord(/confirm/).filter(asks)]
    .slice(0, MOST_READ)
    .filter(isOnShow);
  return open
    .filter((dialog, index) => open.findIndex(other => overlap(dialog, other)) === index)
    .filter(dialog => !matched.slice(0, MOST_READ).some(match => holds(dialog, match)))
    .flatMap((element): DialogLead[] => {
      const time = openedAt(element);
      const isForm = !!selectFirst(element, FIELDS) && !!meaningfulRole(element);
      const what = isForm ? mention(element) : `a dialog that says ${quoteInFull(shownText(element))}`;
      return time === undefined
        ? []
        : [{ kind: 'message', text: withFullStop(`The page shows ${what}`), element, time }];
    });
}
