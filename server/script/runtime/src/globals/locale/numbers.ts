// `Number.prototype.toLocaleString`, for amounts, prices and percentages in English.
import { checkOptions, localeOf } from './options';

const SYMBOLS: Record<string, string> = { USD: '$', EUR: '€', GBP: '£', INR: '₹', CAD: 'CA$', AUD: 'A$' };
const ALLOWED = {
  style: ['decimal', 'currency', 'percent'],
  currency: Object.keys(SYMBOLS),
  useGrouping: [true, false],
  minimumIntegerDigits: null,
  minimumFractionDigits: null,
  maximumFractionDigits: null,
};

/** `size` × 10^`shift`, rounded half up from its shortest decimal form: 1.005 gives 1.01, unlike in `toFixed`. */
function scaledDigits(size: number, shift: number): string {
  const [mantissa = '', exponent] = size.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  const kept = Number(exponent) + 1 + shift;
  if (kept < 0) return '0';
  const carry = Number(digits[kept] ?? 0) >= 5 ? 1 : 0;
  return String(BigInt(digits.padEnd(kept, '0').slice(0, kept)) + BigInt(carry));
}

export function formatNumber(
  value: number,
  locales: unknown,
  options: Intl.NumberFormatOptions = {},
  api = 'toLocaleString',
): string {
  const locale = localeOf(api, locales);
  checkOptions(api, options, ALLOWED);
  const { style = 'decimal', currency = '', minimumIntegerDigits = 1 } = options;
  if (style === 'currency' && !currency) throw new TypeError('Currency code is required with currency style.');
  const usual = { decimal: { fewest: 0, most: 3 }, currency: { fewest: 2, most: 2 }, percent: { fewest: 0, most: 0 } };
  const { fewest, most } = usual[style as keyof typeof usual];
  const minimum = options.minimumFractionDigits ?? Math.min(fewest, options.maximumFractionDigits ?? fewest);
  const maximum = options.maximumFractionDigits ?? Math.max(most, minimum);
  if (minimum > maximum) throw new RangeError('maximumFractionDigits value is out of range.');

  let amount = Number.isNaN(value) ? 'NaN' : '∞';
  if (Number.isFinite(value)) {
    const shift = maximum + (style === 'percent' ? 2 : 0);
    const digits = scaledDigits(Math.abs(value), shift).padStart(maximum + minimumIntegerDigits, '0');
    const whole = digits.slice(0, digits.length - maximum);
    const fraction = digits.slice(whole.length).replace(/0+$/, '').padEnd(minimum, '0');
    amount = options.useGrouping === false ? whole : whole.replace(/\B(?=(\d{3})+$)/g, ',');
    if (fraction) amount += `.${fraction}`;
  }
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  const symbol = locale === 'en-GB' && currency === 'USD' ? 'US$' : SYMBOLS[currency];
  return `${sign}${style === 'currency' ? symbol : ''}${amount}${style === 'percent' ? '%' : ''}`;
}
