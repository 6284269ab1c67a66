// The base of every Playwright object. Members that start with `_` are the runtime's own.
import { printCall } from './title';
import type { Site } from './host';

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

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return `${this._api} ${JSON.stringify(this._summary())}`;
  }

  /** The site of a call of one of its methods that has no timeout. */
  _site(method: string, ...args: unknown[]): Site {
    return { api: `${this._api}.${method}`, title: printCall(`${this._code()}.${method}`, args) };
  }
}

/** The last member that was looked for in vain. QuickJS's own error is only "not a function". */
export const lastMiss: { object?: ApiObject; name?: string } = {};

// Only a look-up that fails gets this far down the prototype chain, so the others pay nothing.
Object.setPrototypeOf(
  ApiObject.prototype,
  new Proxy(
    {},
    {
      get(target, name, object) {
        if (typeof name === 'string' && name !== 'then' && name !== 'toJSON' && !(name in target)) {
          lastMiss.object = object;
          lastMiss.name = name;
        }
        return Reflect.get(target, name, object);
      },
    },
  ),
);
