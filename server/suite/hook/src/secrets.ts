// Tells Footlight of the values that may be secrets, so that it can keep them out of its output.

import type { Params } from './internals';
import { request } from './link';

const MAX_VALUE_LENGTH = 64 << 10;
const CARRIERS = new Set(
  `addCookies continue fetch goto launch launchPersistentContext newContext newContextForReuse newRequest
  setExtraHTTPHeaders setHTTPCredentials setStorageState`.split(/\s+/),
);

const reported = new Set<string>();

async function report(all: [string, string][]): Promise<void> {
  const pairs = all.filter(pair => pair[1].length <= MAX_VALUE_LENGTH && !reported.has(pair.join('=')));
  for (const pair of pairs) reported.add(pair.join('='));
  if (pairs.length > 0) await request('values', { pairs });
}

function pairsIn(key: string, data: unknown): [string, string][] {
  if (typeof data === 'string') return [[key, data]];
  if (Buffer.isBuffer(data)) return data.length <= MAX_VALUE_LENGTH ? [[key, data.toString()]] : [];
  if (typeof data !== 'object' || data === null || key === 'env') return [];
  if (Array.isArray(data)) return data.flatMap(item => pairsIn(key, item));
  const { name, value } = data as Params;
  if (typeof name === 'string' && typeof value === 'string') {
    return [key === 'cookies' ? ['cookie', `${name}=${value}`] : [name, value]];
  }
  return Object.entries(data).flatMap(([field, inner]) => pairsIn(field, inner));
}

export function reportSentValues(method: string, params: Params): void {
  if (CARRIERS.has(method)) void report(pairsIn('', params));
}

/** A folder is no password, and a switch is no token, whatever their variables are called. */
export function reportEnvironment(): Promise<void> {
  const isDoubtful = ([name, value]: [string, string]) => !/^(OLD)?PWD$/.test(name) && !/^(true|false)$/i.test(value);
  return report(pairsIn('', { ...process.env, name: undefined }).filter(isDoubtful));
}
