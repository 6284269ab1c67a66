// Takes what depends on timing or the machine out of an error's message (see README.md).

export const LOG_HEADING = 'Call log:';

const STACK_FRAME = /^ {4}at /;
/** The dash of a line in the log, or the count of a run of lines that repeats. */
const BULLET = /^\s*(- |\d+ × )?/;
/** These are there only if another attempt fitted in the time. */
const RETRY = /^(waiting \d+ms|retrying .* action( \(trial run\))?)$/;
/** It names the browser's version and the system. */
const USER_AGENT = /^user-agent: Mozilla/;

/** The lines before the call log as they are, and then the log's distinct lines in order. */
export function stableLines(message: string): string[] {
  const lines = message
    .trimEnd()
    .split('\n')
    .filter(line => !STACK_FRAME.test(line))
    .map(line => line.trimEnd());
  const start = lines.indexOf(LOG_HEADING) + 1;
  if (!start) return lines;
  const log = lines
    .slice(start)
    .map(line => line.replace(BULLET, ''))
    .filter(line => line && !RETRY.test(line) && !USER_AGENT.test(line));
  return [...lines.slice(0, start), ...Array.from(new Set(log), line => `  ${line}`)];
}
