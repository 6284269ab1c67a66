// Reads the console's variables without running any of the user's code: no getter, and no trap of a proxy.
import { declarationGetters } from '../../console/declarations';
import { ApiObject } from '../../core/api-object';
import { native } from '../../core/native';
import { isApiType } from '../api/members';
import { typeOfBuiltIn } from '../api/types';
import type { Environment } from '../environment';

/** Stands for a value that cannot be known without running code. */
export const UNKNOWN = Symbol('unknown');

const proxies = new WeakSet<object>();

/** The language has no test for a proxy that would not spring its traps, so each is noted as it is made. */
export function watchProxies(): void {
  const { revocable } = Proxy;
  Proxy.revocable = (target, handler) => {
    const made = revocable(target, handler);
    proxies.add(made.proxy);
    return made;
  };
  globalThis.Proxy = new Proxy(Proxy, {
    construct(original, args) {
      const proxy = Reflect.construct(original, args) as object;
      proxies.add(proxy);
      return proxy;
    },
  });
}

/** Undefined for a proxy, and for what is not an object. */
export function prototypeOf(value: unknown): object | null | undefined {
  return typeof value === 'object' && value !== null && !proxies.has(value) ? Reflect.getPrototypeOf(value) : undefined;
}

/** An own property that holds a value. */
export function readProperty(owner: unknown, name: string): unknown {
  const isReadable = typeof owner === 'function' ? !proxies.has(owner) : prototypeOf(owner) !== undefined;
  const descriptor = isReadable ? Reflect.getOwnPropertyDescriptor(owner as object, name) : undefined;
  return descriptor && Object.hasOwn(descriptor, 'value') ? descriptor.value : UNKNOWN;
}

/** Whether it is one that a snippet has declared. */
export function isDeclared(name: string): boolean {
  const get = Reflect.getOwnPropertyDescriptor(globalThis, name)?.get;
  return get !== undefined && declarationGetters.has(get);
}

export function readGlobal(name: string): unknown {
  return isDeclared(name) ? Reflect.get(globalThis, name) : readProperty(globalThis, name);
}

function typeOfValue(value: unknown, isItem = false): string | undefined {
  if (typeof value === 'string' || typeof value === 'number') return typeof value;
  const prototype = prototypeOf(value);
  if (prototype === undefined) return undefined;
  if (prototype === Array.prototype) return isItem ? 'Data' : `${typeOfValue(readProperty(value, '0'), true) ?? ''}[]`;
  let base = prototype;
  while (base && base !== ApiObject.prototype) base = prototypeOf(base) ?? null;
  if (!base) return prototype === Object.prototype ? 'Record' : undefined;
  // The bundler may put an underscore before a class's name, or a number after it.
  const name = readProperty(readProperty(prototype, 'constructor'), 'name');
  const type = typeof name === 'string' ? name.replace(/^_|\d+$/g, '') : undefined;
  return isApiType(type) ? type : undefined;
}

export const environment: Environment = {
  parses: code => native.parses(code.toWellFormed()),
  hasGlobal: name => Object.hasOwn(globalThis, name),
  typeOfGlobal: name => (isDeclared(name) ? undefined : typeOfBuiltIn(name)) ?? typeOfValue(readGlobal(name)),
};
