// `locator`, `frameLocator` and the `getBy*` methods, shared by everything that can be searched.
import type { ApiObject } from '../core/api-object';
import type { Extendable } from '../core/mixin';
import { string, type Options } from '../core/validate';
import type { Step } from '../generated';
import type { Frame } from './frame';
import { FrameLocator } from './frame-locator';
import { Locator } from './locator';
import { filterSteps, roleSteps, textMatch } from './steps';

export function withFinders<Base extends Extendable<ApiObject>>(base: Base) {
  abstract class Finders extends base {
    abstract readonly _frame: Frame;

    /** The steps that lead to where the search starts. */
    get _scope(): Step[] {
      return [];
    }

    /** The steps for the first argument of `locator`. */
    _stepsFor(selector: unknown): Step[] {
      return [{ kind: 'selector', selector: string(selector, `${this._api}.locator: selector`) }];
    }

    _find(steps: Step[]): Locator {
      return new Locator(this._frame, this._scope.concat(steps));
    }

    locator(selector: unknown, options?: Options): Locator {
      return this._find(this._stepsFor(selector).concat(filterSteps(this._frame, options)));
    }

    frameLocator(selector?: unknown): FrameLocator {
      if (selector === undefined && this._scope.length === 0)
        return new FrameLocator(this._find([{ kind: 'anyFrame' }]));
      return this.locator(string(selector, `${this._api}.frameLocator: selector`)).contentFrame();
    }

    getByRole(role: unknown, options?: Options): Locator {
      return this._find(roleSteps(role, options));
    }

    getByText(text: unknown, options?: Options): Locator {
      return this._find([{ kind: 'text', match: textMatch(text, options?.exact, 'getByText: text') }]);
    }

    getByLabel(text: unknown, options?: Options): Locator {
      return this._find([{ kind: 'label', match: textMatch(text, options?.exact, 'getByLabel: text') }]);
    }

    getByPlaceholder(text: unknown, options?: Options): Locator {
      return this._find([{ kind: 'placeholder', match: textMatch(text, options?.exact, 'getByPlaceholder: text') }]);
    }

    getByAltText(text: unknown, options?: Options): Locator {
      return this._find([{ kind: 'altText', match: textMatch(text, options?.exact, 'getByAltText: text') }]);
    }

    getByTitle(text: unknown, options?: Options): Locator {
      return this._find([{ kind: 'title', match: textMatch(text, options?.exact, 'getByTitle: text') }]);
    }

    getByTestId(testId: unknown): Locator {
      const attribute = this._frame.page()._context._settings.testIdAttribute;
      const match = textMatch(testId, true, 'getByTestId: testId');
      return this._find([{ kind: 'testId', attribute, match }]);
    }
  }
  return Finders;
}
