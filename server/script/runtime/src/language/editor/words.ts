// The strings that fit a parameter or an option: its declared values, key names, or words from the live page.
import { call } from '../../core/host';
import type { Vocabulary } from '../../generated';
import { entryOf } from '../syntax/tree';
import type { Bindings } from './bindings';
import type { Place } from './complete';
import { isSearchable, renew, splitCall } from './interpret';

export interface Word {
  word: string;
  /** How many elements have it. */
  count?: number;
}

/** A page that is blocked must not hold up the editor. */
const TIMEOUT_MS = 1000;

const KEYS = `Enter Tab Escape Backspace Delete Space ArrowDown ArrowUp ArrowLeft ArrowRight Home End PageDown PageUp Insert
  ControlOrMeta Control Shift Alt Meta F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`;

/** By method and parameter, or by option alone. */
const VOCABULARIES: Record<string, Vocabulary> = {
  'getByRole role': 'role',
  'getByRole name': 'name',
  'getByLabel text': 'label',
  'getByPlaceholder text': 'placeholder',
  'getByText text': 'text',
  'getByAltText text': 'altText',
  'getByTitle text': 'title',
  'getByTestId testId': 'testId',
  hasText: 'text',
  hasNotText: 'text',
};

async function wordsOnPage(
  of: Vocabulary,
  { call: node }: Place,
  containing: string,
  bindings: Bindings,
): Promise<Word[]> {
  const { receiver } = splitCall(node);
  const scope = receiver && bindings.interpret(receiver);
  // If the chain so far cannot be worked out, the whole page is the best guess.
  const start = isSearchable(scope) ? scope : bindings.page;
  const role = of === 'name' ? node.args[0] && bindings.interpret(node.args[0]) : '';
  if (!start || typeof role !== 'string') return [];
  const target = { frame: start._frame._id, steps: renew(start)._scope, strict: false };
  const params = { target, of, role: role || undefined, containing };
  return call({ api: 'complete', timeout: TIMEOUT_MS }, 'vocabulary', params).catch(() => []);
}

export async function wordsFor(place: Place, typed: string, bindings: Bindings): Promise<Word[]> {
  const { method, slot } = place;
  if (!slot) return [];
  const vocabulary = entryOf(VOCABULARIES, `${method.name} ${slot.name}`) ?? entryOf(VOCABULARIES, slot.name);
  const live = vocabulary ? await wordsOnPage(vocabulary, place, typed, bindings) : [];
  return live.length > 0 ? live : (slot.name === 'key' ? KEYS.split(/\s+/) : slot.values).map(word => ({ word }));
}
