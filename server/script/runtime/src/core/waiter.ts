// Waits that Playwright's client does itself. Their errors end in a frame of log lines, and have no call log.
import { wait, type Params, type Site } from './host';

const OPENING = `${'='.repeat(27)} logs ${'='.repeat(27)}`;
const CLOSING = '='.repeat(OPENING.length);
/** A page that navigates without end must not fill the memory. */
const MAX_LINES = 100;

export type Log = (line: string) => void;

/** As `wait`. The frame holds `params.log`, and the lines that `watch` adds. */
export async function waitWithLog<T>(
  site: Site,
  params: Params<'wait'>,
  watch: (resolve: (value: T) => void, reject: (error: unknown) => void, log: Log) => () => void,
): Promise<T> {
  const lines = [...params.log];
  const log: Log = line => {
    if (lines.length < MAX_LINES) lines.push(line);
  };
  try {
    return await wait<T>(site, params, (resolve, reject) => watch(resolve, reject, log));
  } catch (error) {
    if (error instanceof Error) {
      // It may be the error of a predicate.
      const prefix = error.message.startsWith(`${site.api}: `) ? '' : `${site.api}: `;
      const reason = prefix ? prefix + error.message : error.message.split('\nCall log:\n')[0];
      error.message = [reason, ...(lines.length > 0 ? [OPENING, ...lines, CLOSING] : [])].join('\n');
    }
    throw error;
  }
}
