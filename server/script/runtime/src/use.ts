// Gives the context of a Markdown test the options of the project's `use`. Mirrors `footlight_script::Console::apply_use`.
import { applyContextOptions } from './api/context-options';
import { entryContext } from './api/registry';

/** It ends like an entry whose value is null. */
export interface UseJob {
  op: 'use';
  /**
   * A `use` of Playwright Test as plain JSON, with `storageState` as an object. The host has taken out `proxy`,
   * `actionTimeout` and the launch options.
   */
  options: { navigationTimeout?: number };
}

export async function applyUse(job: UseJob): Promise<[null]> {
  const { navigationTimeout, ...options } = job.options;
  const context = entryContext();
  // With 0, a navigation still has the entry's limit.
  if (navigationTimeout) context.setDefaultNavigationTimeout(navigationTimeout);
  // These only make artefacts, so a test means the same without them.
  const dropped = { recordHar: undefined, recordVideo: undefined };
  await applyContextOptions({ api: 'use' }, context, {  ...options, ...dropped });
  return [null];
}
