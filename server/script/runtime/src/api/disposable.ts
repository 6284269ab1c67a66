// What `route`, `addInitScript` and the like give, to undo them with.
import { ApiObject } from '../core/api-object';
import { acted } from '../core/entry-state';

export class Disposable extends ApiObject {
  #undo: (() => unknown) | undefined;

  constructor(undo: () => unknown) {
    super();
    this.#undo = undo;
  }

  get _api(): string {
    return 'disposable';
  }

  async dispose(): Promise<void> {
    const undo = this.#undo;
    this.#undo = undefined;
    await undo?.();
    acted();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }
}
