// Tells the part of a text that the next run will show too. Counts and prices are kept, since a test is often about them.
import { attribute, closest, select } from '../selectors/dom';

const RECORD_ID = /(?<=[a-z]\/|[?&_]id=)\d+(?=$|[/?&#])/gi;
const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\\.?';

const UNSTEADY = new RegExp(
  [
    String.raw`\b\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AaPp][Mm])?`,
    String.raw`\b\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b`,
    String.raw`\b(?:\d{1,2} ${MONTH}|${MONTH} \d{1,2}\b)(?:,? \d{4})?`,
    String.raw`\b(?:\d+|an?) \w+ ago\b|\bjust now\b`,
    String.raw`\b\d[\d.]* ?(?:ms|s|seconds?)\b`,
    // Order numbers, tokens and hashes.
    String.raw`\b(?:ID|[Ii]d|No\.)[:#\s]+\d+`,
    String.raw`#\s?\d+|\b[\w-]*\d{5}[\w-]*|\b[A-Z]+-\d{3,}|\b(?=[\w-]*\d[\w-]*\d)(?=[\d-]*[A-Za-z])[\w-]{6,}\b`,
    String.raw`\b0\.\d{5,}`,
  ].join('|'),
);

/** The numbers that name a record in the page's address, or in a link in or around the element. */
export function recordIds(element: Element): string[] {
  const links = [closest(element, 'a[href]'), ...select(element, 'a[href]')];
  const addresses = [location.href, ...links.map(link => (link && attribute(link, 'href')) ?? '')];
  return addresses.flatMap(address => address.match(RECORD_ID) ?? []);
}

/** The whole text, or else its longest stretch of words with no time, random number or id. It may be empty. */
export function steadyPart(text: string, ids: string[] = []): string {
  const withoutIds = (part: string) =>
    ids.length ? part.split(new RegExp(String.raw`(?<![\w$€£¥.,])(?:${ids.join('|')})(?!\w|[.,]\d)`)) : [part];
  const parts = text.split(UNSTEADY).flatMap(withoutIds);
  if (parts.length === 1) return text;
  return parts
    .map(part => part.replace(/^[\s\p{P}]+|[\s,:#(·–—-]+$/gu, ''))
    .filter(part => /\p{L}{3}/u.test(part))
    .sort((a, b) => b.length - a.length)
    .concat('')[0] as string;
}
