// The order of `localeCompare` and `Intl.Collator`, which is ICU's.
import { native, toJson } from '../../core/native';
import { checkOptions } from './options';

type Compare = (left: unknown, right: unknown) => number;

const ALLOWED = {
  caseFirst: ['upper', 'lower', 'false'],
  ignorePunctuation: [true, false],
  localeMatcher: null,
  numeric: [true, false],
  sensitivity: ['base', 'accent', 'case', 'variant'],
  usage: ['sort'],
};

export function createCollator(api: string, locales: unknown, options: Intl.CollatorOptions = {}): Compare {
  checkOptions(api, options, ALLOWED);
  const locale = String((Array.isArray(locales) ? locales[0] : locales) ?? 'default');
  return native.collator(toJson({ ...options, locale: locale === 'default' ? 'en' : locale }));
}

let usual: Compare | undefined;
/** A sort passes the same arguments each time, though its options may be a new object. */
let last: { key: string; compare: Compare } | undefined;

export function localeCompare(this: string, other: unknown, locales?: unknown, options?: Intl.CollatorOptions): number {
  // Otherwise `this` is wrapped in an object, which doubles the time of a sort.
  'use strict';
  if (locales === undefined && options === undefined)
    return (usual ??= createCollator('localeCompare', 'en'))(this, other);
  let key = `${locales}`;
  for (const name in options) key += ` ${name} ${options[name as 'usage']}`;
  if (last?.key !== key) last = { key, compare: createCollator('localeCompare', locales, options) };
  return last.compare(this, other);
}
