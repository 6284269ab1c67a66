// The little of Node's `process` that scripts use.
import { explainMisses } from '../core/api-object';
import { printToConsole } from '../core/callbacks';
import { acted, entry } from '../core/entry-state';

/** The call log is made of lines, so each write is one. */
function stream(level: string) {
  return {
    write(text: unknown): boolean {
      printToConsole(level, String(text).replace(/\r?\n$/, ''));
      acted();
      return true;
    },
  };
}

export const process = {
  get env(): Record<string, string> {
    return entry.settings.env;
  },
  get platform(): string {
    return entry.settings.platform;
  },
  stdout: stream('log'),
  stderr: stream('error'),
  cwd: (): string => entry.settings.project,
  nextTick: (task: (...args: unknown[]) => void, ...args: unknown[]): void =>
    void Promise.resolve().then(() => task(...args)),
  /** Scripts end with it. The console goes on, and only a failure is passed on. */
  exit(code = 0): void {
    if (code !== 0) throw new Error(`The script called process.exit(${code}).`);
  },
};

explainMisses(process, 'process');
