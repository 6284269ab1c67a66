// Checks the arguments of the `toLocale*` methods, so that what is not implemented is refused and not ignored.
import { notSupported } from '../../core/errors';

export type Locale = 'en-US' | 'en-GB';

export const HINT = 'The console formats for en-US and en-GB. For more, run it in the page with page.evaluate.';

export function refuse(api: string, what: string): Error {
  return notSupported(`${api} with ${what}`, HINT);
}

export function localeOf(api: string, locales: unknown): Locale {
  const name = String((Array.isArray(locales) ? locales[0] : locales) ?? 'default');
  if (/^(default|en|en-US)$/i.test(name)) return 'en-US';
  if (/^en-GB$/i.test(name)) return 'en-GB';
  throw refuse(api, `the locale "${name}"`);
}

/** `allowed` has the values that each option may take, or null for any. */
export function checkOptions(api: string, options: object, allowed: Record<string, unknown[] | null>): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || allowed[name] === null || allowed[name]?.includes(value)) continue;
    throw refuse(api, `{ ${name}: ${JSON.stringify(value)} }`);
  }
}
