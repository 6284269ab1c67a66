// What the driver calls in the isolated world.
import type { ElementId } from './elements/registry';
import type { Preferences } from './generated';

/** Installed as `globalThis.__footlight`. */
export interface Engine {
  readonly document: Document;
  /** Takes a `Request` and gives a `Reply`, both as JSON with well-formed strings. Never throws. */
  run(request: string): string | Promise<string>;
  /** Ends a request that is still waiting, so that it has no later effect. */
  abort(requestId: number): void;
  element(id: ElementId): Node | undefined;
  register(node: Node): ElementId;
  /** Starts with preferences, and stops with null. Either may be repeated. Does nothing until the toolkit is there. */
  record(preferences: Preferences | null): void;
}
