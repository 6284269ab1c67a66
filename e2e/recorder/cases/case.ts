// A small page, what a person does on it, and the code that must come of that.
import type { Person } from '../person';

export interface Case {
  name: string;
  /** It may call `did(what)`. A replay must make the same calls, and leave the same in every field. */
  html: string;
  act(person: Person): Promise<unknown>;
  /** Each line of code after the first step, without `await page.` and the semicolon. */
  code: (string | RegExp)[];
}
