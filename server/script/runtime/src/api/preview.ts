// Previews of nodes, such as `<p id="total">3</p>`, which the page has to be asked for.
import { call } from '../core/host';
import type { Evaluate } from '../generated';
import { decodeResult, packBuiltin } from '../page-code/evaluation';

const TIMEOUT_MS = 1000;
/** Beyond this many at a time, as after a large `$$`, the previews are not worth their calls. */
const MAX_PENDING = 20;
let pending = 0;

/** Never fails: a page that is busy or gone gives no preview. */
export async function previewOf(on: Evaluate['on']): Promise<string | undefined> {
  if (pending >= MAX_PENDING) return undefined;
  pending++;
  try {
    const site = { api: 'preview', timeout: TIMEOUT_MS };
    return String(decodeResult(await call(site, 'evaluate', { on, ...packBuiltin('preview') })));
  } catch {
    return undefined;
  } finally {
    pending--;
  }
}
