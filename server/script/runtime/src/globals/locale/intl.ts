// The formatters of `Intl` that the locale methods can stand behind. The rest of it is refused by name.
import { notSupported } from '../../core/errors';
import { createCollator } from './collation';
import { formatDate } from './dates';
import { formatNumber } from './numbers';
import { HINT } from './options';

function refuseMembers(owner: object, path: string, names: string): void {
  for (const name of names.split(' ')) {
    // Not an arrow, so that `new` reaches the refusal too.
    const value = function () {
      throw notSupported(`${path}.${name}`, HINT);
    };
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  }
}

/** As in Node, it needs no `new`, and its one method stays bound when it is passed to `map` or `sort`. */
function formatter<Options extends object>(
  name: string,
  missing: string,
  make: (api: string, locales: unknown, options: Options) => object,
): unknown {
  const api = `Intl.${name}`;
  function Formatter(locales?: unknown, options?: Options): unknown {
    return Object.assign(Object.create(Formatter.prototype), make(api, locales, { ...options } as Options));
  }
  refuseMembers(Formatter, api, 'supportedLocalesOf');
  refuseMembers(Formatter.prototype, api, missing);
  return Object.defineProperty(Formatter, 'name', { value: name });
}

function dateFormat(api: string, locales: unknown, options: Intl.DateTimeFormatOptions): object {
  const method = (options.hour ?? options.minute ?? options.second) ? 'toLocaleString' : 'toLocaleDateString';
  return {
    format(moment: unknown = Date.now()): string {
      const date = new Date(Number(moment));
      if (Number.isNaN(date.getTime())) throw new RangeError('Invalid time value');
      return formatDate(method, date, locales, options, api);
    },
  };
}

export function createIntl(): object {
  const formatting = 'formatToParts formatRange formatRangeToParts resolvedOptions';
  const intl = {
    Collator: formatter<Intl.CollatorOptions>('Collator', 'resolvedOptions', (api, locales, options) => ({
      compare: createCollator(api, locales, options),
    })),
    DateTimeFormat: formatter('DateTimeFormat', formatting, dateFormat),
    NumberFormat: formatter<Intl.NumberFormatOptions>('NumberFormat', formatting, (api, locales, options) => ({
      format: (value: unknown) => formatNumber(Number(value), locales, options, api),
    })),
  };
  refuseMembers(intl, 'Intl', 'DisplayNames ListFormat Locale PluralRules RelativeTimeFormat Segmenter');
  refuseMembers(intl, 'Intl', 'getCanonicalLocales supportedValuesOf');
  return intl;
}
