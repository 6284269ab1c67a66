// Puts a fixed locator into the text in place of the one that failed, in the text's own language.
import { Frame } from '../../api/frame';
import { Locator } from '../../api/locator';
import { Page } from '../../api/page';
import { native, toJson } from '../../core/native';
import type { Step } from '../../generated';
import { memberOf } from '../api/members';
import type { Language, Span } from '../syntax/tree';
import { readDraft, type Draft } from './draft';
import { isA, renew, splitCall } from './interpret';
import { repairLiteral } from './literal-repair';
import { mentionsIn, targetOf, type Mention } from './locate';

const LANGUAGES = { JavaScript: 'javascript', Python: 'python', Java: 'java', 'C#': 'csharp' } as const;

/** Steps that print alike are the same locator. */
const keyOf = (steps: Step[]) => native.printLocator(toJson(steps));

/** The links alone, with no `page.` before the first. */
function printLinks(steps: Step[], language: Language): string {
  return native.printLocator(toJson(steps), LANGUAGES[language]).replace(/^page\./i, '');
}

/** What a chain from the page starts with, when the text has none to keep. */
function pagePrefix(language: Language): string {
  return language === 'C#' ? 'Page.' : 'page.';
}

function replacement({ node, links }: Mention, fix: Step[], { code, language }: Draft): string {
  const source = ({ start, end }: Span) => code.slice(start, end);
  const [first] = links;
  if (first && (isA(first.value, Page) || isA(first.value, Frame))) {
    return (source(first.node) ? `${source(first.node)}.` : '') + printLinks(fix, language);
  }
  const root = first?.node ?? node;
  if (root.kind === 'call' && !splitCall(root).receiver) return printLinks(fix, language);
  // The variable that it starts from stays, if the fix goes on from there too.
  const known = first ? renew(first.value)._scope : [];
  if (known.length > 0 && fix.length > known.length && keyOf(fix.slice(0, known.length)) === keyOf(known)) {
    const [whole, start] = [printLinks(fix, language), printLinks(known, language)];
    if (whole.startsWith(`${start}.`)) return source(root) + whole.slice(start.length);
  }
  return pagePrefix(language) + printLinks(fix, language);
}

/** `page.click('a', options)` becomes `page.getByRole('link').click(options)`. */
function editOf(mention: Mention, fix: Step[], draft: Draft): Span & { text: string } {
  const { node, selectorCall } = mention;
  if (selectorCall?.callee.kind !== 'member') return { ...node, text: replacement(mention, fix, draft) };
  const { callee, args } = selectorCall;
  const method = draft.code.slice(callee.object.end, callee.end).trim();
  const separator = args.length > 1 ? (/^\s*,\s*/.exec(draft.code.slice(node.end))?.[0] ?? '') : '';
  return {
    start: callee.object.end,
    end: node.end + separator.length,
    text: `.${printLinks(fix, draft.language)}${method}(`,
  };
}

export function repair(text: string, failed: Step[], fixes: Step[][], page: Page | undefined): (string | null)[] {
  const draft = readDraft(text);
  const key = keyOf(failed);
  const matching = mentionsIn(draft.program, page, true).filter(
    ({ locator, selectorCall, method = '' }) =>
      locator && keyOf(targetOf(locator, selectorCall).steps) === key && (!selectorCall || memberOf('Locator', method)),
  );
  // Mending a variable where it is declared mends its uses.
  const spelledOut = matching.filter(({ node, selectorCall }) => node.kind === 'call' || selectorCall);
  const mentions = (spelledOut.length > 0 ? spelledOut : matching).sort(
    (one, other) => other.node.start - one.node.start,
  );

  const frame = mentions[0]?.locator?._frame ?? page?._frame;
  return fixes.map(fix => {
    // `locateOnlyVisible` puts back a filter that a fix has taken away.
    if (frame && keyOf(new Locator(frame, fix)._target.steps) === key) return null;
    if (mentions.length === 0) return repairLiteral(text, failed, fix);
    // Out of an error or a fence, only the code is wanted.
    let result = draft.code;
    for (const mention of mentions) {
      const { start, end, text: inserted } = editOf(mention, fix, draft);
      result = result.slice(0, start) + inserted + result.slice(end);
    }
    return draft.code === text ? result : dedent(result);
  });
}

function dedent(code: string): string {
  const lines = code.split('\n').map(line => line.trimEnd());
  const margin = lines.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines
    .map(line => line.slice(margin))
    .join('\n')
    .trim();
}
