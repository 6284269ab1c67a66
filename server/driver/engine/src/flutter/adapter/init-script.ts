// The adapter as an exported test installs it: as an init script, with a global for the test's own helper.
import { install, prepare, useTestIdAttribute, type Use } from '.';
import { awaitFocusedField } from './fields';
import { endSearch, seek } from './seek';
import { pause } from './time';

const POLL_MS = 50;

/**
 * One try at finding and readying what a locator matches. True once Playwright may take over.
 * A sweep that is under way goes on though the call `isLate`, since Playwright's own wait would not finish it.
 */
async function ready([element, another]: Element[], key: string, use: Use | 'read', isLate: boolean): Promise<boolean> {
  if (element && (another || use === 'read')) return endSearch(element).then(() => true);
  if (element && use !== 'read' && (await prepare(element, use)) && element.isConnected) return true;
  if (!element && (await seek(key))) return false;
  await pause(POLL_MS);
  return isLate;
}

export default function start(testIdAttribute: string): void {
  if (Object.hasOwn(globalThis, 'footlightFlutter')) return;
  Object.defineProperty(globalThis, 'footlightFlutter', { value: { ready, settle: awaitFocusedField } });
  useTestIdAttribute(testIdAttribute);
  install();
}
