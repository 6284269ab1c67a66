// The toolkit's part of snapshots. Taking one is in the core, since every watched action does.
import type { Handlers } from '../ops/op';
import { done } from '../request/outcome';
import { restore } from './restore';

export const snapshotHandlers = {
  restore: (_, op) => restore(op).then(done),
} satisfies Partial<Handlers>;
