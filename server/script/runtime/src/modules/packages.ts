// The packages and Node modules that can be imported, and the refusal of Node's others.
import { printToConsole } from '../core/callbacks';
import { entry } from '../core/entry-state';
import { failure } from '../core/errors';
import { URLSearchParams } from '../globals/search-params';
import { URL } from '../globals/url';
import { basename, dirname, extname, format, isAbsolute, join, normalize, parse, relative, resolve } from './path';
import { library, testLibrary } from './playwright';

const NODE_MODULES = `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns
  domain events fs http http2 https inspector module net os perf_hooks process punycode querystring readline repl stream
  string_decoder timers tls tty util v8 vm worker_threads zlib`;

export function pathToFileURL(path: string): URL {
  const encoded = resolve(path).replace(/[%?#\\\s]/g, encodeURIComponent);
  return new URL(`file://${encoded.startsWith('/') ? '' : '/'}${encoded}`);
}

function fileURLToPath(address: string | URL): string {
  const url = new URL(String(address));
  if (url.protocol !== 'file:') throw new TypeError('The URL must be of scheme file');
  const path = decodeURIComponent(url.pathname);
  return entry.settings.platform === 'win32' ? path.slice(1) : path;
}

/** The host has read the project's `.env` already. */
function configureDotenv(options?: { path?: unknown }): object {
  const others = [options?.path ?? []].flat().filter(path => resolve(String(path)) !== resolve('.env'));
  for (const path of others) printToConsole('warn', `dotenv: ${path} is not read. Only the project's .env is.`);
  return { parsed: {} };
}

function pathModule(): object {
  const functions = { basename, dirname, extname, format, isAbsolute, join, normalize, parse, relative, resolve };
  return { ...functions, sep: '/', delimiter: entry.settings.platform === 'win32' ? ';' : ':' };
}

const urlModule = () => ({ URL, URLSearchParams, fileURLToPath, pathToFileURL });

const PACKAGES = new Map<string, () => object>([
  ['@playwright/test', () => testLibrary()],
  ['playwright/test', () => testLibrary()],
  ['playwright', () => ({ ...library(), default: library() })],
  ['playwright-core', () => ({ ...library(), default: library() })],
  ['path', pathModule],
  ['node:path', pathModule],
  ['url', urlModule],
  ['node:url', urlModule],
  ['dotenv', () => ({ config: configureDotenv })],
  ['dotenv/config', () => ({})],
]);

/** Whether `loadPackage` answers for it, so that no file is looked for. */
export function isPackage(specifier: string): boolean {
  const [name = ''] = specifier.split('/');
  return PACKAGES.has(specifier) || name.startsWith('node:') || NODE_MODULES.split(/\s+/).includes(name);
}

export function loadPackage(specifier: string): object {
  const create = PACKAGES.get(specifier);
  if (create) return create();
  throw failure(
    'NOT_ALLOWED',
    `Cannot import '${specifier}': Footlight runs code in a sandbox without Node. ` +
      "It has Playwright's API, the project's own files, 'path' and 'url'.",
  );
}
