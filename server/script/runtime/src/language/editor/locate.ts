// Finds the locators in the editor's text.
import { Frame } from '../../api/frame';
import { FrameLocator } from '../../api/frame-locator';
import { Locator } from '../../api/locator';
import { Page } from '../../api/page';
import type { Located, Target } from '../../generated';
import { isFinder, memberOf } from '../api/members';
import { isExpectCall } from '../api/types';
import { childrenOf, type Expression, type Node, type Statement } from '../syntax/tree';
import { Bindings } from './bindings';
import { readDraft } from './draft';
import { isA, isBuilder, isSearchable, splitCall } from './interpret';

export interface Mention {
  node: Expression;
  /** Absent if it is a locator, but which one cannot be known without running code. */
  locator?: Locator;
  method?: string;
  /** For the older `page.click(selector)`: the call, whose first argument is `node`. */
  selectorCall?: Node<'call'>;
  /** Each link of its chain that has a value to search in, from the first to the last but one. */
  links: { node: Expression; value: Page | Frame | Locator | FrameLocator }[];
}

function linksOf(node: Expression, bindings: Bindings): Mention['links'] {
  const receiver = node.kind === 'call' ? splitCall(node).receiver : undefined;
  const value = receiver && bindings.interpret(receiver);
  if (!receiver || !isSearchable(value)) return [];
  const isStart = isA(value, Page) || isA(value, Frame);
  return [...(isStart ? [] : linksOf(receiver, bindings)), { node: receiver, value }];
}

/** In the order of the text. One that is an argument of another, as in `filter({ has })`, is part of that one. */
export function mentionsIn(program: Statement[], page: Page | undefined, withLinks = false): Mention[] {
  const mentions: Mention[] = [];

  function visit(node: Expression, bindings: Bindings, method?: string): void {
    if (node.kind === 'lambda') return bindings.enter(node, undefined, visit);
    if (node.kind === 'unary') return visit(node.operand, bindings, method);
    if (node.kind === 'binary' && node.operator === '=') return visit(node.right, bindings);
    const value = /^(name|member|index|call)$/.test(node.kind) ? bindings.interpret(node) : undefined;
    // The iframe stands for a frame locator that nothing follows.
    const locator = isA(value, FrameLocator) ? value._owner : value;
    if (isA(locator, Locator)) {
      mentions.push({ node, locator, method, links: withLinks ? linksOf(node, bindings) : [] });
    } else if (node.kind === 'call') {
      visitCall(node, bindings, method);
    } else {
      for (const child of childrenOf(node)) visit(child, bindings, node.kind === 'member' ? method : undefined);
    }
  }

  function visitCall(node: Node<'call'>, bindings: Bindings, method: string | undefined): void {
    const { name, receiver } = splitCall(node);
    const [first] = node.args;
    if (isExpectCall(node) && first) return visit(first, bindings, method);
    const owner = receiver && bindings.interpret(receiver);
    if (isFinder(name) || (isBuilder(name) && isA(owner, Locator))) return void mentions.push({ node, links: [] });

    const takesSelector =
      (isA(owner, Page) || isA(owner, Frame)) && memberOf('Page', name)?.parameters?.[0]?.name === 'selector';
    const selector = takesSelector && first && bindings.interpret(first);
    if (takesSelector && first && typeof selector === 'string') {
      const locator = new Locator(owner._frame, [{ kind: 'selector', selector }]);
      mentions.push({ node: first, locator, method: name, selectorCall: node, links: [] });
    } else {
      visit(receiver ?? node.callee, bindings, name || undefined);
    }
    for (const argument of node.args) visit(argument, bindings);
  }

  new Bindings(page).walk(program, visit);
  return mentions;
}

/** What the host is asked for. A selector is not strict, and `locateOnlyVisible` leaves it alone. */
export function targetOf(locator: Locator, selectorCall: Mention['selectorCall']): Target {
  return selectorCall ? { ...locator._asWritten, strict: false } : locator._target;
}

export function locate(text: string, page: Page | undefined): Located | null {
  const { locator, method, selectorCall } = mentionsIn(readDraft(text).program, page).at(-1) ?? {};
  if (!locator) return null;
  return { target: targetOf(locator, selectorCall), method };
}
