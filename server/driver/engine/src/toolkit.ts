// Adds the toolkit to the engine of this world, once.
import './main';
import { agentHandlers } from './agent';
import { inspectHandlers } from './inspect';
import { aliasOf } from './inspect/alias';
import { generateLocator } from './inspect/generator';
import { observeHandlers } from './observe';
import { coreHandlers } from './ops';
import type { Handlers } from './ops/op';
import { record, recorderHandlers, recordFiles, recordSelect } from './recorder';
import { snapshotHandlers } from './snapshot';
import { slot } from './toolkit-slot';

/** An operation that has no handler fails to compile here. Add it to whichever of these maps suits it. */
const handlers: Handlers = {
  ...coreHandlers,
  ...agentHandlers,
  ...inspectHandlers,
  ...observeHandlers,
  ...recorderHandlers,
  ...snapshotHandlers,
};

const parts = { aliasOf, generateLocator, handlers, record, recordFiles, recordSelect };

export type Toolkit = typeof parts;

slot.toolkit ??= parts;
