// Finds the locator in a Playwright error, or in a line of one.
import { dialectOf } from '../dialect';
import type { Environment } from '../environment';
import { Cursor } from '../syntax/cursor';
import { parseChain } from '../syntax/expressions';
import { tokenize } from '../syntax/tokens';
import { blank, FINDER } from './lines';

/** Words with no quote or comment among them, so that they are not inside a string of some code. */
const PROSE = `(?:.{0,20}message=')?[^'"\`/#]{0,300}?`;
/** What stands before the locator, best first. The one that failed comes before those that are offered for it. */
const LEADS = [
  '\\s*(?:E\\s+)?Locator:\\s*',
  `${PROSE}strict mode violation: `,
  `${PROSE}[wW]aiting for `,
  '\\s*(?:E\\s+)?(?:(?:\\d+\\) )?<.*> )?aka ',
];
// eslint-disable-next-line no-control-regex
const COLOUR = /\u001b\[[\d;]*m/g;

function lengthOfLocator(text: string, environment: Environment): number {
  const language = dialectOf(text, false, environment) ?? 'JavaScript';
  const chain = parseChain(new Cursor(tokenize(text, language), { language, isTolerant: true, block: () => [] }));
  // A full stop may end the sentence.
  return chain.kind === 'member' && (!chain.name || text[chain.object.end + 1] === ' ') ? chain.object.end : chain.end;
}

/** The lines with everything but the locator blanked. */
export function locatorInError(given: string[], isJavaScript: boolean, environment: Environment): string[] | undefined {
  if (!given.some(line => /Locator:|violation: |aiting for |aka /.test(line))) return undefined;
  // `Locator: getByText('a')` alone is a labelled statement.
  if (isJavaScript && !/^\s*Locator:/.test(given.join(' '))) return undefined;
  const lines = given.map(line => line.replace(COLOUR, blank));
  for (const lead of LEADS) {
    const pattern = new RegExp(`^${lead} *(?=${FINDER})`);
    const place = lines.findIndex(line => pattern.test(line));
    const line = lines[place];
    if (line === undefined) continue;
    const start = pattern.exec(line)?.[0].length ?? 0;
    const end = start + lengthOfLocator(line.slice(start), environment);
    // The docs often name a variable `locator`, which hides the console's function.
    const isHidden = line.startsWith('locator(', start) && environment.typeOfGlobal('locator') !== undefined;
    const kept = (isHidden ? 'page.' : '').padStart(start) + line.slice(start, end) + blank(line.slice(end));
    return lines.map((each, index) => (index === place ? kept : blank(each)));
  }
  return undefined;
}
