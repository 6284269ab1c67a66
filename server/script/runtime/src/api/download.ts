// Playwright's Download. Its calls have no timeout, since a file takes as long as it takes.
import { Emitter } from '../core/emitter';
import { act, call, type EventOf } from '../core/host';
import { setImmediate } from '../core/timers';
import { string } from '../core/validate';
import { Buffer } from '../globals/buffer';
import type { Page } from './page';
import { PagePart } from './page-part';

/** As much of Node's Readable as reading a download takes: `for await`, and the `data` and `end` events. */
class DownloadStream extends Emitter {
  #content: Buffer | string;

  constructor(content: Buffer) {
    super();
    this.#content = content;
  }

  get _api(): string {
    return 'stream';
  }

  override _listeningChanged(event: string, listening: boolean): void {
    if (event !== 'data' || !listening) return;
    setImmediate(() => {
      if (this.#content.length > 0) this.emit('data', this.#content);
      this.emit('end');
      this.emit('close');
    });
  }

  setEncoding(encoding: string): this {
    if (typeof this.#content !== 'string') this.#content = this.#content.toString(encoding);
    return this;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer | string> {
    if (this.#content.length > 0) yield this.#content;
  }

  async toArray(): Promise<(Buffer | string)[]> {
    return this.#content.length > 0 ? [this.#content] : [];
  }
}

export class Download extends PagePart {
  readonly #facts: EventOf<'download'>;

  constructor(page: Page, facts: EventOf<'download'>) {
    super(page);
    this.#facts = facts;
  }

  get _api(): string {
    return 'download';
  }

  override _summary(): unknown {
    return { url: this.url(), suggestedFilename: this.suggestedFilename() };
  }

  page(): Page {
    return this._page;
  }

  url(): string {
    return this.#facts.url;
  }

  suggestedFilename(): string {
    return this.#facts.suggestedFilename;
  }

  async failure(): Promise<string | null> {
    return (await call(this._site('failure'), 'downloadResult', { download: this.#facts.download })).failure;
  }

  async path(): Promise<string> {
    const { path, failure } = await call(this._site('path'), 'downloadResult', { download: this.#facts.download });
    if (failure) throw new Error(`download.path: ${failure}`);
    return path;
  }

  async saveAs(path: unknown): Promise<void> {
    const params = { download: this.#facts.download, path: string(path, 'download.saveAs: path') };
    return act(this._site('saveAs', path), 'saveDownload', params);
  }

  async createReadStream(): Promise<DownloadStream> {
    const data = await call(this._site('createReadStream'), 'readDownload', { download: this.#facts.download });
    return new DownloadStream(Buffer.from(data));
  }

  async cancel(): Promise<void> {
    return act(this._site('cancel'), 'cancelDownload', { download: this.#facts.download });
  }

  async delete(): Promise<void> {
    return act(this._site('delete'), 'deleteDownload', { download: this.#facts.download });
  }
}
