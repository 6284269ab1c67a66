// Default timeouts. A call's own option comes first, then the page's default, the context's, and the entry's.
import { entry } from './entry-state';
import type { Options } from './validate';

const LONGEST = 2 ** 31 - 1;

/** Whole milliseconds, of which only 0 means no limit. */
function toTimeout(api: string, value: unknown): number {
  const ms = Number(value);
  if (Number.isNaN(ms)) throw new Error(`${api}: timeout: expected float, got ${typeof value}`);
  return ms === 0 ? 0 : Math.min(Math.max(Math.round(ms), 1), LONGEST);
}

export class Timeouts {
  action: number | undefined;
  navigation: number | undefined;

  constructor(private readonly parent?: Timeouts) {}

  forAction(api: string, options?: Options): number {
    const chosen = options?.timeout ?? this.action ?? this.parent?.action;
    return chosen == null ? entry.settings.timeoutMs : toTimeout(api, chosen);
  }

  forNavigation(api: string, options?: Options): number {
    const timeout = options?.timeout ?? this.navigation ?? this.action ?? this.parent?.navigation;
    return this.forAction(api, { timeout });
  }
}

/** For what belongs to no context. */
export const entryTimeouts = new Timeouts();
