// Finds the user's own frames in a stack.

import { fileURLToPath } from 'node:url';
import type { StackFrame } from './contract';

const MAX_FRAMES = 50;
const FRAME = /^\s+at (?:async )?(?:(.*?) \()?(.+):(\d+):\d+\)?$/;

export function isUsersOwn({ file }: StackFrame): boolean {
  return !file.startsWith('node:') && !/[\\/]node_modules[\\/]/.test(file);
}

export function parseStack(stack = ''): StackFrame[] {
  const frames = stack.split('\n').flatMap(text => {
    const [, name, place, line] = FRAME.exec(text) ?? [];
    if (!place) return [];
    return { file: place.startsWith('file://') ? fileURLToPath(place) : place, line: Number(line), function: name };
  });
  return frames.filter(isUsersOwn);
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
