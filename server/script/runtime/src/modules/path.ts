// Node's `path`. On Windows it reads either slash and writes forward ones, which Windows accepts.
import { entry } from '../core/entry-state';
import { string } from '../core/validate';

/** The root (`/`, `C:/`, or nothing), and the rest with forward slashes. */
function splitRoot(path: unknown): [string, string] {
  const isWindows = entry.settings.platform === 'win32';
  const given = string(path, 'path');
  const text = isWindows ? given.replaceAll('\\', '/') : given;
  const root = (isWindows ? /^([a-z]:)?\//i : /^\//).exec(text)?.[0] ?? '';
  return [root, text.slice(root.length)];
}

function segmentsOf(path: string): string[] {
  const [root, rest] = splitRoot(path);
  const segments: string[] = [];
  for (const segment of rest.split('/')) {
    if (segment === '' || segment === '.') continue;
    if (segment !== '..') segments.push(segment);
    else if (segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (!root) segments.push(segment);
  }
  return segments;
}

export function isAbsolute(path: string): boolean {
  return splitRoot(path)[0] !== '';
}

export function normalize(path: string): string {
  const [root, rest] = splitRoot(path);
  const normal = root + segmentsOf(path).join('/') || '.';
  return rest.endsWith('/') && normal !== root ? `${normal}/` : normal;
}

export function join(...paths: string[]): string {
  return normalize(paths.filter(path => string(path, 'path')).join('/'));
}

export function resolve(...paths: string[]): string {
  const all = [entry.settings.project, ...paths];
  const path = all.slice(Math.max(all.findLastIndex(isAbsolute), 0)).join('/');
  return splitRoot(path)[0] + segmentsOf(path).join('/');
}

export function relative(from: string, to: string): string {
  const [start, end] = [segmentsOf(resolve(from)), segmentsOf(resolve(to))];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill('..'), ...end.slice(shared)].join('/');
}

export function parse(path: string): Record<'root' | 'dir' | 'base' | 'ext' | 'name', string> {
  const [root, rest] = splitRoot(path);
  const trimmed = rest.replace(/\/+$/, '');
  const slash = trimmed.lastIndexOf('/');
  const base = trimmed.slice(slash + 1);
  const dot = base === '..' ? -1 : base.lastIndexOf('.');
  const name = dot > 0 ? base.slice(0, dot) : base;
  return { root, dir: root + trimmed.slice(0, Math.max(slash, 0)), base, ext: base.slice(name.length), name };
}

export function format({ root = '', dir, base, name = '', ext = '' }: Partial<ReturnType<typeof parse>>): string {
  const file = base || name + (ext && !ext.startsWith('.') ? `.${ext}` : ext);
  return dir && dir !== root ? `${dir}/${file}` : root + file;
}

export function dirname(path: string): string {
  return parse(path).dir || '.';
}

export function basename(path: string, suffix?: string): string {
  const { base } = parse(path);
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

export function extname(path: string): string {
  return parse(path).ext;
}
