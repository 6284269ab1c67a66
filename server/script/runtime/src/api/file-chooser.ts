// Playwright's FileChooser.
import { act, type EventOf } from '../core/host';
import type { Options } from '../core/validate';
import { ElementHandle } from './element-handle';
import { toFiles } from './files';
import type { Page } from './page';
import { PagePart } from './page-part';

export class FileChooser extends PagePart {
  readonly #element: ElementHandle;
  readonly #isMultiple: boolean;

  constructor(page: Page, { element, multiple }: EventOf<'fileChooser'>) {
    super(page);
    this.#element = new ElementHandle(element, page);
    this.#isMultiple = multiple;
  }

  get _api(): string {
    return 'fileChooser';
  }

  override _summary(): unknown {
    return { isMultiple: this.#isMultiple };
  }

  page(): Page {
    return this._page;
  }

  element(): ElementHandle {
    return this.#element;
  }

  isMultiple(): boolean {
    return this.#isMultiple;
  }

  async setFiles(files: unknown, options?: Options): Promise<void> {
    const site = this._timedSite('setFiles', [files, options], options);
    return act(site, 'setInputFiles', { target: this.#element._target, files: toFiles(site.api, files) });
  }
}
