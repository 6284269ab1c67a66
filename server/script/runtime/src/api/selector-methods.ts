// The older `page.click(selector)` family, each a call of the element operation of the same name.
import { ApiObject } from '../core/api-object';
import type { Site } from '../core/host';
import type { Options } from '../core/validate';
import type { LocatorMethod, Target } from '../generated';
import { withElementOperations } from './element-operations';
import type { Frame } from './frame';
import type { Page } from './page';

// Playwright discourages this family, so a new method of a locator does not join it.
const WITH_ONLY_OPTIONS = [
  ...(['check', 'click', 'dblclick', 'focus', 'hover', 'tap', 'uncheck'] as const),
  ...(['innerHTML', 'innerText', 'inputValue', 'textContent'] as const),
  ...(['isChecked', 'isDisabled', 'isEditable', 'isEnabled', 'isHidden', 'isVisible'] as const),
];
const WITH_A_VALUE = ['fill', 'getAttribute', 'press', 'selectOption', 'setChecked', 'setInputFiles', 'type'] as const;

class Selection extends withElementOperations(ApiObject) {
  readonly _frame: Frame;

  constructor(
    readonly owner: Frame | Page,
    readonly selector: unknown,
    readonly _target: Target,
  ) {
    super();
    this._frame = owner._frame;
  }

  get _api(): string {
    return this.owner._api;
  }

  override _timedSite(method: string, args: unknown[], options?: Options): Site {
    return this.owner._timedSite(method, [this.selector, ...args], options);
  }
}

function addMethod(prototype: object, name: LocatorMethod & keyof Selection, optionsIndex: number): void {
  async function value(this: Frame | Page, selector: unknown, ...args: unknown[]): Promise<unknown> {
    const target = this._select(`${this._api}.${name}`, selector, args[optionsIndex] as Options);
    const selection = new Selection(this, selector, target);
    return Reflect.apply(Reflect.get(selection, name), selection, args);
  }
  Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}

export function addSelectorMethods(prototype: object): void {
  for (const name of WITH_ONLY_OPTIONS) addMethod(prototype, name, 0);
  for (const name of WITH_A_VALUE) addMethod(prototype, name, 1);
  addMethod(prototype, 'dispatchEvent', 2);
}
