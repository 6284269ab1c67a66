// Where the engine finds its toolkit: the inspector, the recorder, and what the autopilot and agents use.
// That is more than half of the code, and a test needs none of it, so a document gets it only when a request does.
import type { Toolkit } from './toolkit';

export class NeedsToolkit extends Error {}

export const slot: { toolkit?: Toolkit } = {};

/** The request starts again once the toolkit is there, so ask for it before doing anything to the page. */
export function toolkit(): Toolkit {
  if (!slot.toolkit) throw new NeedsToolkit();
  return slot.toolkit;
}
