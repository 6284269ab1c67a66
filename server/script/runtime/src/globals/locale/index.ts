// Replaces QuickJS's locale methods, which ignore their arguments and so answer differently from Node's.
import { localeCompare } from './collation';
import { formatDate } from './dates';
import { createIntl } from './intl';
import { formatNumber } from './numbers';

export function installLocaleMethods(): void {
  Object.defineProperty(globalThis, 'Intl', { value: createIntl(), writable: true, configurable: true });
  String.prototype.localeCompare = localeCompare;
  Number.prototype.toLocaleString = function (locales?: unknown, options?: Intl.NumberFormatOptions) {
    return formatNumber(Number(this), locales, options);
  };
  for (const method of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'] as const) {
    Date.prototype[method] = function (locales?: unknown, options?: Intl.DateTimeFormatOptions) {
      return formatDate(method, this, locales, options);
    };
  }
}
