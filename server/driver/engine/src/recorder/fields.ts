// Reports what fields come to hold, other than by typing: chosen options and files.
import { renderedAncestry } from '../elements/native';
import type { FilePayload } from '../generated';
import { normalizeWhiteSpace } from '../selectors';
import { closest, isTag } from '../selectors/dom';
import { send } from './binding';
import { fieldOf } from './editables';
import { modifiersOf, originOf } from './events';
import type { Reporter, Start } from './reporter';
import { isHittable } from './targets';
import type { Typing } from './typing';

/** More than this would not fit in a message. */
const MAX_UPLOAD_BYTES = 50 * 1024 * 1024;

function read(file: File): Promise<FilePayload> {
  const payload = { name: file.webkitRelativePath || file.name, mimeType: file.type };
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ ...payload, base64: String(reader.result).replace(/^data:(.*;base64,)?/, '') });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

export class Fields {
  /** The <select> that the person has opened, as it was then. */
  private opened?: Start;
  private listInView?: Element;

  constructor(
    private readonly reporter: Reporter,
    private readonly typing: Typing,
  ) {}

  openPicker(control: Element): void {
    this.opened = isTag(control, 'select') ? this.reporter.start(control) : undefined;
    if (!this.opened) this.typing.runIn(control);
  }

  input(event: Event): void {
    const origin = originOf(event);
    if (isTag(origin, 'select')) return this.select(origin, false);
    if (isTag(origin, 'input') && origin.type === 'file') return this.upload(origin);
    const field = fieldOf(origin);
    if (field) this.typing.input(event, field);
  }

  /** `selectOption` fires no `dblclick`, and a double click chooses the option too. */
  doubleClick(event: MouseEvent): void {
    const option = originOf(event);
    if (!isTag(option, 'option')) return;
    const { start: last, gesture } = this.reporter.last;
    const modifiers = modifiersOf(event);
    const list = closest(option, 'select');
    let replaces = gesture?.kind === 'select' && last?.element === list && !modifiers.length;
    // A replay scrolls only to the option. Its first press would bring the rest into view, and its second would miss.
    if (list && list !== this.listInView && renderedAncestry(list).some(it => it !== list && it.scrollTop > 0)) {
      const whole = this.reporter.startLate(list);
      this.reporter.report(whole, { kind: 'hover', target: whole.target }, { replaces });
      this.listInView = list;
      replaces = false;
    }
    const start = this.reporter.startLate(option);
    const { target } = start;
    this.reporter.report(start, { kind: 'click', target, button: 'left', modifiers, count: 2 }, { replaces });
  }

  select(select: HTMLSelectElement, synthetic: boolean): void {
    const start = this.opened?.element === select ? this.opened : this.reporter.startLate(select);
    this.opened = undefined;
    const all = Array.from(select.options, option => ({ option, label: normalizeWhiteSpace(option.label) }));
    const chosen = all.filter(({ option }) => option.selected);
    // Playwright tries a plain string as a value too.
    const byLabel = chosen.every(
      ({ option, label }) =>
        label && all.every(other => other.option === option || ![other.label, other.option.value].includes(label)),
    );
    const options = chosen.map(({ option, label }) => ({ value: option.value, label }));
    this.reporter.report(start, { kind: 'select', target: start.target, options, byLabel }, { synthetic });
  }

  /** `payloads` come with the engine's own `setFiles`. */
  upload(input: HTMLInputElement, payloads?: FilePayload[]): void {
    const synthetic = !!payloads;
    const start = isHittable(input) ? this.reporter.startLate(input) : undefined;
    const files = Array.from(input.files ?? []);
    const folder = files[0]?.webkitRelativePath.split('/')[0];
    const names = folder ? [folder] : files.map(file => file.name);
    this.reporter.report(start, { kind: 'upload', target: start?.target, names }, { synthetic });
    const sendFiles = (files?: FilePayload[]) =>
      send({ type: 'gesture', gesture: { kind: 'files', files, isFolder: !!folder }, synthetic });
    if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_UPLOAD_BYTES) sendFiles();
    else if (payloads) sendFiles(payloads);
    else Promise.all(files.map(read)).then(sendFiles, () => sendFiles());
  }
}
