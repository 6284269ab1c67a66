// Tells the part of a text that the next run will show too. Counts and prices are kept, since a test is often about them.

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\\.?';

const UNSTEADY = new RegExp(
  [
    String.raw`\b\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AaPp][Mm])?`,
    String.raw`\b\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b`,
    String.raw`\b(?:\d{1,2} ${MONTH}|${MONTH} \d{1,2}\b)(?:,? \d{4})?`,
    String.raw`\b(?:\d+|an?) \w+ ago\b|\bjust now\b`,
    String.raw`\b\d[\d.]* ?(?:ms|s|seconds?)\b`,
    // Order numbers, tokens and hashes.
    String.raw`#\s?\d{3,}|\b[\w-]*\d{5}[\w-]*|\b[A-Z]+-\d{3,}|\b(?=[\w-]*\d[\w-]*\d)(?=[\d-]*[A-Za-z])[\w-]{6,}\b`,
    String.raw`\b0\.\d{5,}`,
  ].join('|'),
);

/** The whole text, or else its longest stretch of words with no time or random number. It may be empty. */
export function steadyPart(text: string): string {
  const parts = text.split(UNSTEADY);
  if (parts.length === 1) return text;
  return parts
    .map(part => part.replace(/^[\s\p{P}]+|[\s,:#(·–—-]+$/gu, ''))
    .filter(part => /\p{L}{3}/u.test(part))
    .sort((a, b) => b.length - a.length)
    .concat('')[0] as string;
}
