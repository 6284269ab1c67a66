// Completes the word at the end of the text: a member, a variable, an option or a value.
import type { Page } from '../../api/page';
import type { Completion, Completions } from '../../generated';
import { slotNamed, type Member, type Slot } from '../api/members';
import { calledMember } from '../api/types';
import { tokenize, type Token } from '../syntax/tokens';
import { childrenOf, type Expression, type Node } from '../syntax/tree';
import { Bindings } from './bindings';
import { readDraft } from './draft';
import { fieldOffers, memberOffers, valueOffers, variableOffers, wordOffers } from './offers';
import { wordsFor } from './words';

/** A letter that is put at the cursor, so that the cursor is always inside a name or a string that can be found. */
const CURSOR = '\u1403';

/** What a value is given for: a parameter of a method, or a field of one. */
export interface Place {
  call: Node<'call'>;
  method: Member;
  slot: Slot | undefined;
}

interface Found {
  /** For an option's name, the object that it is in. */
  node: Expression;
  place: Place | undefined;
  bindings: Bindings;
}

function holdsCursor(node: Expression | undefined): boolean {
  if (node?.kind === 'string') return node.value.endsWith(CURSOR);
  return (node?.kind === 'name' || node?.kind === 'member') && node.name.endsWith(CURSOR);
}

function findCursor(text: string, page: Page | undefined) {
  const draft = readDraft(text, true);
  let found: Found | undefined;

  function visit(node: Expression, bindings: Bindings, place?: Place): void {
    if (found) return;
    if (holdsCursor(node) || (node.kind === 'object' && holdsCursor(node.fields.at(-1)?.key))) {
      found = { node, place, bindings };
    } else if (node.kind === 'lambda') {
      bindings.enter(node, undefined, visit);
    } else if (node.kind === 'call') {
      visit(node.callee, bindings);
      const method = calledMember(node, name => bindings.typeOf({ ...node, kind: 'name', name }));
      for (const [position, argument] of node.args.entries()) {
        if (argument.kind === 'lambda') bindings.enter(argument, node, visit);
        else visit(argument, bindings, method && { call: node, method, slot: method.parameters?.[position] });
      }
    } else if (node.kind === 'object') {
      for (const { key, value } of node.fields) {
        const slot = key?.kind === 'string' ? slotNamed(place?.slot?.fields, key.value) : undefined;
        visit(value, bindings, place && { ...place, slot });
      }
    } else {
      for (const child of childrenOf(node)) visit(child, bindings, node.kind === 'array' ? place : undefined);
    }
  }

  new Bindings(page).walk(draft.program, visit);
  return { ...draft, found };
}

function lastToken(tokens: Token[]): Token | undefined {
  const token = tokens.at(-2);
  const [hole, after] = token?.literal?.parts.slice(-2) ?? [];
  return Array.isArray(hole) && !after ? lastToken(hole) : token;
}

export async function complete(before: string, page: Page | undefined): Promise<Completions> {
  const { code, language, found } = findCursor(before + CURSOR, page);
  const token = found && lastToken(tokenize(code, language));
  if (!found || !token) return { from: before.length, options: [] };
  const { node, place, bindings } = found;
  const { literal } = token;
  const from = literal?.from ?? token.start;
  const offer = (options: Completion[]) => ({ from, options });

  if (node.kind === 'member') return offer(memberOffers(bindings.typeOf(node.object), language));
  if (node.kind === 'object') return offer(literal ? [] : fieldOffers(place?.slot, node.fields, language));
  if (node.kind === 'string') {
    const typed = node.value.slice(0, -CURSOR.length);
    // Of a shortcut such as `Control+A`, only the last key is completed.
    const modifiers = place?.slot?.name === 'key' ? before.slice(from).lastIndexOf('+') + 1 : 0;
    const words = place ? await wordsFor(place, typed, bindings) : [];
    return { from: from + modifiers, options: wordOffers(words, literal, language) };
  }
  const expected = [
    ...valueOffers(place?.slot, language),
    ...(language === 'Python' ? fieldOffers(place?.slot, [], language) : []),
  ];
  // Every space would bring up the variables, so they wait for a letter.
  return offer(from < before.length ? [...expected, ...variableOffers(bindings.names, language)] : expected);
}
