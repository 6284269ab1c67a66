// The console's globals serve a spec too, but under Playwright Test that spec would fail. So it is warned.
import { defineLive } from '../../console/scope';
import { printToConsole } from '../../core/callbacks';
import { entry } from '../../core/entry-state';

const NAMES = ['browser', 'chromium', 'devices', 'errors', 'expect', 'firefox', 'selectors', 'test', 'webkit'];

/** Each name that has been used, and whether that has been reported. */
const used = new Map<string, boolean>();
let isWatching = false;

export function watchBareGlobals(): void {
  if (isWatching) return;
  isWatching = true;
  for (const name of NAMES) {
    const original = Object.getOwnPropertyDescriptor(globalThis, name);
    defineLive(name, () => {
      if (entry.isJob && !used.has(name)) used.set(name, false);
      return original?.get ? original.get() : original?.value;
    });
  }
}

/** Call it during a test: a name may be used as a file is listed, when nothing is printed. */
export function reportBareGlobals(): void {
  for (const [name, isReported] of used) {
    if (isReported) continue;
    used.set(name, true);
    const remedy = name === 'browser' ? 'Ask for it as a fixture' : "Import it from '@playwright/test'";
    printToConsole('warn', `${name} is a global only in Footlight, and is not defined in Playwright Test. ${remedy}.`);
  }
}
