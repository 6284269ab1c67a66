// Lists every text by which the elements in a scope could be asked for.
import { isHiddenFromAria } from '../../aria/visibility';
import { labelTexts } from '../../selectors/by-text';
import { perQuery } from '../../selectors/cache';
import { attribute, closest, hasAttributes, isElement, wordSet } from '../../selectors/dom';
import { expectManyReads } from '../../selectors/element-text';
import { normalizeWhiteSpace } from '../../selectors/text-match';
import { selectDeep } from '../../selectors/tree';
import { hasOwnText, meaningfulRole, TEST_ATTRIBUTES, textOf, type Strategy } from '../candidates';
import { maskedName } from '../secrets';

/** One text that an element goes by. */
export interface Handle {
  element: Element;
  /** `attribute` is one that no `getBy…` reads. */
  kind: Strategy | 'attribute';
  text: string;
  attribute?: string;
  /** One cell's text, which is a part of its row's name. */
  isPart?: boolean;
}

/** Their names cost the most, and say nothing that their texts do not. */
const TABLE_PARTS = wordSet('row cell gridcell');
const ATTRIBUTE_KINDS = [
  ['placeholder', 'placeholder'],
  ['alt', 'altText'],
  ['title', 'title'],
] as const;

export const WORDLESS = 'html, head, head *, script, style, noscript, path';

export const elementsIn = perQuery((scope: Node): Element[] => {
  if (!isElement(scope)) expectManyReads();
  return selectDeep(scope, `:not(${WORDLESS})`);
});

export function elementsInAll(scopes: Node[]): Element[] {
  return scopes.length === 1 ? elementsIn(scopes[0] as Node) : [...new Set(scopes.flatMap(elementsIn))];
}

export const nameEvenIfHidden = (element: Element) => maskedName(element, isHiddenFromAria(element));

/** `role` is the one that was asked for, if any. */
export function survey(elements: Element[], testIdAttributes: string[], role?: string): Handle[] {
  const handles: Handle[] = [];
  const identifiers = [...new Set([...testIdAttributes, ...TEST_ATTRIBUTES, 'id', 'name'])];
  const wantsTable = TABLE_PARTS.has(role ?? '');
  for (const element of elements) {
    const add = (kind: Handle['kind'], text: string | null, attribute?: string) => {
      if (text?.trim()) handles.push({ element, kind, text, attribute });
    };
    const own = meaningfulRole(element);
    if (own && (!TABLE_PARTS.has(own) || (wantsTable && (own === 'row') === (role === 'row')))) {
      add('role', nameEvenIfHidden(element));
    }
    if (hasOwnText(element)) {
      const text = textOf(element);
      const row = role === 'row' && closest(element, 'tr, [role=row]');
      if (row) handles.push({ element: row, kind: 'role', text, isPart: true });
      else add('text', text);
    }
    for (const label of labelTexts(element)) add('label', normalizeWhiteSpace(label));
    if (!hasAttributes(element)) continue;
    for (const [name, kind] of ATTRIBUTE_KINDS) add(kind, attribute(element, name));
    for (const name of identifiers) {
      add(testIdAttributes.includes(name) ? 'testId' : 'attribute', attribute(element, name), name);
    }
  }
  return handles;
}
