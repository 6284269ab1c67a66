// The base of every Playwright object. Members that start with `_` are the runtime's own.
import { printCall } from './title';
import type { Signal, Site } from './host';
import { entryTimeouts, type Timeouts } from './timeouts';
import type { Options } from './validate';

export abstract class ApiObject {
  /** Playwright's name for the class, as it starts an error message: `locator`, `browserContext`. */
  abstract get _api(): string;

  /** The object as code, in the call log. */
  _code(): string {
    return this._api;
  }

  /** What the console shows for it. */
  _summary(): unknown {
    return {};
  }

  /** What `console.log` prints for it. */
  _inspect(): string {
    return `${this.constructor.name} ${JSON.stringify(this._summary())}`;
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this._inspect();
  }

  /** Its own fields refer to each other, which would make `JSON.stringify` throw on any page object. */
  toJSON(): unknown {
    return this._summary();
  }

  /** The site of a call of one of its methods that has no timeout. */
  _site(method: string, ...args: unknown[]): Site {
    return { api: `${this._api}.${method}`, title: printCall(`${this._code()}.${method}`, args) };
  }

  get _timeouts(): Timeouts {
    return entryTimeouts;
  }

  /** The site of a call that has a timeout. Its options may hold a `timeout` and a `signal`. */
  _timedSite(method: string, args: unknown[], options?: Options): Site {
    const api = `${this._api}.${method}`;
    const signal = options?.signal as Signal | undefined;
    if (signal && typeof signal.addEventListener !== 'function') {
      throw new TypeError(`${api}: signal: expected AbortSignal, got ${typeof signal}`);
    }
    const title = printCall(`${this._code()}.${method}`, args);
    const timeout = this._timeouts.forAction(api, options);
    return { api, title, timeout, signal };
  }
}

/** The last member that was looked for in vain. QuickJS's own error is only "not a function". */
export const lastMiss: { object?: ApiObject | Promise<unknown>; name?: string } = {};

/** Names that code tries on any object, not expecting to find them. */
const PROBES = /^(_|\$\$typeof$|toJSON$|asymmetricMatch$|nodeType$)/;

const missRecorder = new Proxy(
  {},
  {
    get(target, name, object) {
      if (name !== 'then' && typeof name === 'string' && !PROBES.test(name) && !(name in target)) {
        lastMiss.object = object;
        lastMiss.name = name;
      }
      return Reflect.get(target, name, object);
    },
  },
);

// Only a look-up that fails gets this far down the prototype chain, so the others pay nothing.
Object.setPrototypeOf(ApiObject.prototype, missRecorder);
Object.setPrototypeOf(Promise.prototype, missRecorder);

/** Lets errors name what is missing from a stand-in for one of Node's objects. */
export function explainMisses(standIn: object, name: string): void {
  Object.setPrototypeOf(standIn, Object.create(missRecorder, { _api: { value: name } }));
}
