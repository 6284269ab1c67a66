// Gives the context of a Markdown test the options of the project's `use`.
import { applyContextOptions } from './api/context-options';
import { entryContext } from './api/registry';
import type { Job } from './generated';

export async function applyUse(job: Job & { op: 'use' }): Promise<[null]> {
  const { navigationTimeout, ...options } = job.options;
  const context = entryContext();
  // With 0, a navigation still has the entry's limit.
  if (navigationTimeout) context.setDefaultNavigationTimeout(navigationTimeout);
  // These only make artefacts, so a test means the same without them.
  const dropped = { recordHar: undefined, recordVideo: undefined };
  await applyContextOptions({ api: 'use' }, context, { ...options, ...dropped });
  return [null];
}
