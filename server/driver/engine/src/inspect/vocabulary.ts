// The roles, names, labels and test ids that are on the page now, for completion.
import { isHiddenFromAria, isVisible } from '../aria/visibility';
import type { Step, Word } from '../generated';
import type { OpNamed } from '../ops/op';
import { labelTexts } from '../selectors/by-text';
import { attribute } from '../selectors/dom';
import { attributeNames } from '../selectors/engines';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { selectDeep } from '../selectors/tree';
import { excerpt, hasOwnText, meaningfulRole, textOf } from './candidates';
import { find } from './search';
import { MASK, maskedName } from './secrets';

type VocabularyOp = OpNamed<'vocabulary'>;

/** Completion runs on each keystroke, so on a huge page the counts are those of its first part. */
const MOST_READ = 2000;

export function vocabulary(scopes: Node[], op: VocabularyOp): Word[] {
  const wanted = normalizeWhiteSpace(op.containing).toLowerCase();
  const elements = [...new Set(scopes.flatMap(scope => holders(scope, op)))];
  const counts = new Map<string, number>();
  for (const element of op.of === 'role' ? elements : elements.slice(0, MOST_READ)) {
    for (const text of new Set(wordsOf(element, op))) {
      if (!text?.toLowerCase().includes(wanted) || text.includes(MASK)) continue;
      const word = op.of === 'testId' ? text : excerpt(text);
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  }
  const lateness = (word: string) => (word.toLowerCase().startsWith(wanted) ? 0 : 1);
  return [...counts]
    .map(([word, count]) => ({ word, count }))
    .sort((a, b) => lateness(a.word) - lateness(b.word))
    .slice(0, op.limit);
}

function holders(scope: Node, { of, role, containing, testIdAttribute }: VocabularyOp): Element[] {
  const match = { text: containing, exact: false };
  if (of === 'name' && role) return find([{ kind: 'role', role, name: containing ? match : undefined }], scope);
  if (of === 'role' || of === 'name' || (of === 'text' && !containing.trim())) return selectDeep(scope, '*');
  const step: Step = of === 'testId' ? { kind: of, attribute: testIdAttribute, match } : { kind: of, match };
  return find([step], scope);
}

function wordsOf(element: Element, { of, testIdAttribute }: VocabularyOp): (string | null | undefined)[] {
  switch (of) {
    case 'role':
    case 'name': {
      const role = meaningfulRole(element);
      if (!role || isHiddenFromAria(element)) return [];
      return [of === 'role' ? role : maskedName(element)];
    }
    case 'text':
      return hasOwnText(element) && isVisible(element) ? [textOf(element)] : [];
    case 'label':
      return labelTexts(element).map(normalizeWhiteSpace);
    case 'testId':
      return attributeNames(testIdAttribute).map(name => attribute(element, name));
    default:
      return [attribute(element, of === 'altText' ? 'alt' : of)];
  }
}
