// Turns outcomes and errors into the replies that the driver reads.
import { preview } from '../elements/preview';
import { register } from '../elements/registry';
import type { Reply, Resolved } from '../generated';
import { SelectorError, withQueryCache } from '../selectors';
import { NeedsToolkit, toolkit } from '../toolkit-slot';
import { Ambiguous, Detached, Failure, type Outcome } from './outcome';
import type { Target } from './target';

/** Nothing was done. The driver knows this one by its text, installs the toolkit and asks again. */
type ToolkitReply = { status: 'needsToolkit' };

const LISTED_MATCHES = 10;

function resolutionOf({ request, matches, isHandle }: Target, element?: Element, found?: string): string | undefined {
  if (isHandle && request.root !== undefined) return undefined;
  const first = element && matches.length > 1 && `${matches.length} elements. Proceeding with the first one: `;
  const text = first ? first + preview(element) : (found ?? (element && preview(element)));
  return text && `locator resolved to ${text}`;
}

function resolved(target: Target, element: Element | undefined): Resolved | undefined {
  return element && { id: register(element), resolution: resolutionOf(target, element) };
}

export function replyTo(outcome: Outcome, target: Target): Reply {
  if (outcome.status === 'done') return { ...outcome, element: resolved(target, outcome.element) };
  const { reason, received, stage = 'checks' } = outcome;
  const resolution = resolutionOf(target, outcome.element, outcome.found);
  // The key leaves out the element's identity: a node that is replaced by its double is no news.
  const key = digest(JSON.stringify([reason, resolution, received]));
  return { status: 'waiting', key, reason, resolution, received, stage };
}

export function replyToError(error: unknown, target?: Target): Reply | ToolkitReply {
  if (error instanceof NeedsToolkit) return { status: 'needsToolkit' };
  if (error instanceof Ambiguous) {
    const { aliasOf } = toolkit();
    const describe = (match: Element) => ({ preview: preview(match), locator: aliasOf(match) });
    const matches = withQueryCache(() => error.matches.slice(0, LISTED_MATCHES).map(describe));
    return { status: 'ambiguous', count: error.matches.length, matches };
  }
  if (error instanceof SelectorError) return { status: 'failed', kind: 'selector', message: error.message };
  if (error instanceof Detached) return { status: 'failed', kind: 'detached', message: error.message };
  if (!(error instanceof Failure)) return { status: 'failed', kind: 'other', message: String(error) };
  const element = target && resolved(target, target.matches[0]);
  return { status: 'failed', kind: 'other', message: error.message, element, stage: error.stage };
}

/** JSON without half characters, which `JSON.stringify` writes as escapes and the driver's parser rejects. */
export function encode(reply: Reply | ToolkitReply): string {
  const json = JSON.stringify(reply);
  if (!json.includes('\\ud')) return json;
  return JSON.stringify(reply, (_key, value: unknown) => (typeof value === 'string' ? value.toWellFormed() : value));
}

/** FNV-1a. A received value may be a whole page's text. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${text.length}:${hash >>> 0}`;
}
