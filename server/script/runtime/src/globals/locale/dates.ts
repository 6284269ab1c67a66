// The `toLocale*String` methods of `Date`, in English. Tests of date pickers lean on them.
import { checkOptions, localeOf, refuse, type Locale } from './options';

type Options = Intl.DateTimeFormatOptions;
export type DateMethod = 'toLocaleString' | 'toLocaleDateString' | 'toLocaleTimeString';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const DIGITS = ['numeric', '2-digit'];
const WORDS = ['long', 'short'];
const ALLOWED = {
  weekday: WORDS,
  year: DIGITS,
  month: [...DIGITS, ...WORDS],
  day: DIGITS,
  hour: DIGITS,
  minute: DIGITS,
  second: DIGITS,
  hour12: [true, false],
  timeZone: ['UTC'],
};

const twoDigits = (value: number) => String(value % 100).padStart(2, '0');
const joined = (separator: string, ...parts: (string | undefined)[]) => parts.filter(Boolean).join(separator);

function digits(value: number, form: string | undefined, isPadded = false): string | undefined {
  return form && (isPadded || form === '2-digit' ? twoDigits(value) : String(value));
}

function word(name: string | undefined, form: string | undefined): string | undefined {
  return form && (form === 'short' ? name?.slice(0, 3) : name);
}

/** Here and in `timePart`, the UTC fields of `wall` hold the time to show. */
function datePart(wall: Date, locale: Locale, options: Options): string {
  const isBritish = locale === 'en-GB';
  const weekday = word(WEEKDAYS[wall.getUTCDay()], options.weekday);
  const year = digits(wall.getUTCFullYear(), options.year);
  if (!WORDS.includes(options.month ?? '')) {
    const isPadded =
      isBritish &&
      Boolean(options.month && (options.day ?? year)) &&
      (Boolean(weekday) || options.month === (options.day ?? 'numeric'));
    const month = digits(wall.getUTCMonth() + 1, options.month, isPadded);
    const day = digits(wall.getUTCDate(), options.day, isPadded);
    if (!month) return isBritish ? joined(' ', weekday, day, year) : joined(' ', day, year, weekday);
    if (isBritish) return joined(year ? ', ' : ' ', weekday, joined('/', day, month, year));
    return joined(', ', weekday, joined('/', month, day, year));
  }
  const name = word(MONTHS[wall.getUTCMonth()], options.month);
  const month = isBritish && name === 'Sep' ? 'Sept' : name;
  const day = digits(wall.getUTCDate(), options.day);
  if (isBritish) return joined(year ? ', ' : ' ', weekday, joined(' ', day, month, year));
  return day ? joined(', ', weekday, `${month} ${day}`, year) : joined(' ', month, year, weekday);
}

function timePart(wall: Date, locale: Locale, options: Options): string {
  const isTwelveHour = options.hour12 ?? locale === 'en-US';
  const hours = wall.getUTCHours();
  // ICU's British patterns drop the hour's zero when only the minutes are asked to have one.
  const dropsZero = options.minute === '2-digit' && options.second !== 'numeric' && !(options.weekday && !options.day);
  const isPadded = !isTwelveHour && (locale === 'en-US' || !dropsZero);
  const hour = digits(isTwelveHour ? hours % 12 || 12 : hours, options.hour, isPadded);
  const minute = digits(wall.getUTCMinutes(), options.minute && 'numeric', Boolean(hour || options.second));
  const second = digits(wall.getUTCSeconds(), options.second && 'numeric', Boolean(minute));
  const time = joined(':', hour, minute, second);
  if (!hour || !isTwelveHour) return time;
  const half = hours < 12 ? 'AM' : 'PM';
  return `${time} ${locale === 'en-GB' ? half.toLowerCase() : half}`;
}

function withDefaults(method: DateMethod, options: Options): Options {
  const hasDate = options.weekday ?? options.year ?? options.month ?? options.day;
  const hasTime = options.hour ?? options.minute ?? options.second;
  const needsBoth = method === 'toLocaleString' && !hasDate && !hasTime;
  const filled = { ...options };
  if (needsBoth || (method === 'toLocaleDateString' && !hasDate)) filled.year = filled.month = filled.day = 'numeric';
  if (needsBoth || (method === 'toLocaleTimeString' && !hasTime))
    filled.hour = filled.minute = filled.second = 'numeric';
  return filled;
}

export function formatDate(
  method: DateMethod,
  date: Date,
  locales: unknown,
  given: Options = {},
  api: string = method,
): string {
  if (Number.isNaN(date.getTime())) return 'Invalid Date';
  const locale = localeOf(api, locales);
  checkOptions(api, given, ALLOWED);
  const options = withDefaults(method, given);
  if (options.year && options.day && !options.month) throw refuse(api, 'a day and a year but no month');
  const wall = new Date(date.getTime() - (options.timeZone ? 0 : date.getTimezoneOffset() * 60_000));
  const between = options.month === 'long' ? ' at ' : options.month || options.day || options.year ? ', ' : ' ';
  return joined(between, datePart(wall, locale, options), timePart(wall, locale, options));
}
