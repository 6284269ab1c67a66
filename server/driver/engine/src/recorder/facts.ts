// What this document shows, in terms that a true replay will show too. Verify compares a step's effect by them.
import { showsSecret, watched } from '../elements/passwords';
import type { Fact } from '../generated';
import { filledPasswords } from '../inspect/secrets';
import { normalizeWhiteSpace, withQueryCache } from '../selectors';
import { send } from './binding';
import { controlFacts } from './fact-controls';
import { textFacts } from './fact-texts';

const MAX_LENGTH = 160;
/** A UUID, a hash or a key. */
const GENERATED_ID = /\b(?=[\w-]{0,40}\d[a-z]+\d)[\w-]{16,}/gi;

/** Keeps the end too, where typing goes on. */
function clipped(text: string): string {
  const short = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH / 2)}…${text.slice(-MAX_LENGTH / 2)}` : text;
  return short.replace(GENERATED_ID, '…').toWellFormed();
}

/** `revealed` are the elements that only the pointer's place has brought up, which are left out. */
export function facts(revealed: Element[] = []): Fact[] {
  return withQueryCache(() => {
    const inFields = filledPasswords(document).map(({ value }) => value);
    const secrets = [...inFields, ...watched.displays.values(), ...watched.reported].map(normalizeWhiteSpace);
    const isSecret = (text: string) => secrets.some(secret => secret && showsSecret(text, secret));
    const scope = { revealed: new Set(revealed), isSecret };
    return [...controlFacts(scope), ...textFacts(scope)]
      .filter(({ subject, state }) => !isSecret(subject) && !isSecret(state))
      .map(({ kind, subject, state }) => ({ kind, subject: clipped(subject), state: clipped(state) }));
  });
}

export function reportFacts(revealed: Element[] = []): void {
  send({ type: 'facts', facts: facts(revealed) });
}
