// `toMatchAriaSnapshot`. The YAML is parsed here, so that the page engine need not carry a parser.
import { Locator } from '../api/locator';
import { Page } from '../api/page';
import { failure, notSupported } from '../core/errors';
import { native } from '../core/native';
import type { MatcherContext, MatcherResult } from './matcher';
import { askEngine, runCheck, wrongSubject, type WebCheck } from './web-check';
import type { WebOptions } from './web-failure';

const MAX_LEVELS = 50;

/** Takes off the indentation that a template literal has in its source file. */
function dedent(template: string): string {
  const lines = template.split('\n').filter(line => line.trim());
  const indent = /^\s*/.exec(lines[0] ?? '')?.[0] ?? '';
  return lines.map(line => (line.startsWith(indent) ? line.slice(indent.length) : line)).join('\n');
}

/** Stops at the first level too many, where a whole parse would take seconds or run out of stack. */
async function checkDepth(template: string): Promise<void> {
  const { Lexer, Parser } = await import('yaml');
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(template)) {
    Array.from(parser.next(lexeme));
    // A level is a sequence and a map. Below them is the document, and above them a scalar.
    if (parser.stack.length > 2 * MAX_LEVELS + 2)
      throw failure('LIMIT_EXCEEDED', `The aria snapshot is nested too deeply: it may have ${MAX_LEVELS} levels.`);
  }
}

/** The `yaml` package is slow in QuickJS, but it words errors as Playwright does, and reads anchors and tags. */
async function parseWithPackage(template: string): Promise<{ value: unknown } | { error: string }> {
  await checkDepth(template);
  // Imported here, so that only those who use it pay for setting it up.
  const { parseDocument } = await import('yaml');
  const document = parseDocument(template, { schema: 'failsafe', customTags: ['null'] });
  const [error] = document.errors;
  return error ? { error: error.message } : { value: document.toJS() };
}

async function parseTemplate(template: string): Promise<{ items: unknown[] } | { error: string }> {
  const json = native.parseYaml(template.toWellFormed());
  const parsed = json === undefined ? await parseWithPackage(template) : { value: JSON.parse(json) as unknown };
  if ('error' in parsed) return parsed;
  return Array.isArray(parsed.value)
    ? { items: parsed.value }
    : { error: 'Aria snapshot must be a YAML sequence, elements starting with " -"' };
}

export function toMatchAriaSnapshot(
  this: MatcherContext,
  subject: unknown,
  template: unknown,
  options?: WebOptions,
): Promise<MatcherResult> {
  if (!(subject instanceof Locator || subject instanceof Page))
    throw wrongSubject(this, 'Page or Locator objects', subject);
  if (typeof template !== 'string')
    throw notSupported('expect.toMatchAriaSnapshot with a snapshot file', 'Pass the snapshot as a string.');
  const expected = dedent(template);
  const check: WebCheck = { subject, given: [expected, options], options, args: 'expected', expected, form: 'text' };
  return runCheck(this, check, async site => {
    // An empty template asks Playwright for a new baseline, and matches nothing meanwhile.
    const parsed = await parseTemplate(expected || '- none "no baseline"');
    if ('error' in parsed) return { holds: false, error: parsed.error, log: [] };
    return askEngine(this, site, subject, { expected: parsed.items });
  });
}
