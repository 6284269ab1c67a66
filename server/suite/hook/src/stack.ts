// Finds the user's own frames in a stack.

import { isAbsolute, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { StackFrame } from './generated';

const MAX_FRAMES = 50;
/** Only a frame with a function's name ends in a bracket. A folder's name may have brackets too. */
const FRAME = /^\s+at (?:async )?(?:(.*?) \((?=.*\)$))?(.+):(\d+):\d+\)?$/;

const pathOf = (place: string): string => (place.startsWith('file://') ? fileURLToPath(place) : place);

export function isUsersOwn({ file }: StackFrame): boolean {
  return !file.startsWith('node:') && !/[\\/]node_modules[\\/]/.test(file);
}

export function parseStack(stack = ''): StackFrame[] {
  const frames = stack.split('\n').flatMap(text => {
    const [, name, place, line] = FRAME.exec(text) ?? [];
    if (!place) return [];
    return { file: pathOf(place), line: Number(line), function: name };
  });
  return frames.filter(isUsersOwn);
}

/** Playwright takes the start of a path such as `/work/copy (1)/a.ts` for the name of a function. */
export function rejoined(frame: StackFrame): StackFrame {
  const start = frame.function?.replace(/^async /, '') ?? '';
  if (!isAbsolute(start) && !start.startsWith('file://')) return frame;
  const rest = isAbsolute(frame.file) ? relative('', frame.file) : frame.file;
  return { file: pathOf(`${start} (${rest}`), line: frame.line };
}

/** Its text is made only when it is read, which is the costly part. */
export function captureStack(): { stack?: string } {
  const usual = Error.stackTraceLimit;
  Error.stackTraceLimit = MAX_FRAMES;
  const error = new Error();
  Error.stackTraceLimit = usual;
  return error;
}

export const placeOf = ({ file, line }: StackFrame): string => `${file}:${line}`;
