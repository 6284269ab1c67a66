// Reports what fields come to hold: text, chosen options and files.
import { breaksText } from '../aria/flat-tree';
import { isContentEditable, isTextField, renderedAncestry } from '../elements/native';
import { watched } from '../elements/passwords';
import type { FilePayload } from '../generated';
import { isPasswordField } from '../inspect/secrets';
import { normalizeWhiteSpace } from '../selectors';
import { isElement, isTag, isText, tagOf } from '../selectors/dom';
import { send } from './binding';
import { keepSecret } from './changes';
import { afterHandlers, originOf } from './events';
import type { Reporter, Start } from './reporter';
import { isHittable } from './targets';

const LARGEST_FILE = 20 * 1024 * 1024;
const UNFILLABLE = /^(button|checkbox|file|hidden|image|radio|reset|submit)$/;

/** What `fill` would be called on: the input, or the whole of an editor. */
export function fieldOf(element: Element): Element | undefined {
  if (isTextField(element)) return UNFILLABLE.test(element.type) ? undefined : element;
  if (!isContentEditable(element)) return undefined;
  const ancestry = renderedAncestry(element);
  const outside = ancestry.findIndex(ancestor => !isContentEditable(ancestor));
  return outside < 0 ? document.body : ancestry[outside - 1];
}

/** A line for each block or <br>. `innerText` doubles the breaks around paragraphs and empty lines. */
function linesOf(editor: Element): string[] {
  const lines: string[] = [];
  let line = '';
  const endLine = () => {
    lines.push(line);
    line = '';
  };
  const visit = (node: Node) => {
    if (isText(node)) line += /^\s*\n\s*$/.test(node.data) && !line ? '' : node.data;
    if (!isElement(node)) return;
    if (tagOf(node) === 'br') return endLine();
    const isBlock = breaksText(node) && !getComputedStyle(node).display.startsWith('inline');
    if (isBlock && line) endLine();
    node.childNodes.forEach(visit);
    if (isBlock && line) endLine();
  };
  editor.childNodes.forEach(visit);
  return line ? [...lines, line] : lines;
}

export function valueOf(field: Element): string {
  return isTextField(field) ? field.value : linesOf(field).join('\n').replaceAll('\u00a0', ' ');
}

function read(file: File): Promise<FilePayload> {
  const payload = { name: file.name, mimeType: file.type, base64: '' };
  if (file.size > LARGEST_FILE) return Promise.resolve(payload);
  return new Promise(resolve => {
    const reader = new FileReader();
    reader.onload = () => resolve({ ...payload, base64: String(reader.result).replace(/^data:(.*;base64,)?/, '') });
    reader.onerror = () => resolve(payload);
    reader.readAsDataURL(file);
  });
}

export class Fields {
  /** The <select> that the person has opened, as it was then. */
  private opened?: Start;
  /** The watcher's burst for the last `fill`, if that was of a secret. */
  private lastBurst?: number;

  constructor(private readonly reporter: Reporter) {}

  openPicker(control: Element): void {
    this.opened = isTag(control, 'select') ? this.reporter.start(control) : undefined;
    if (!this.opened) this.reporter.startEdit(control);
  }

  /** On `beforeinput`, `paste` and `cut`. An editor that cancels them makes the edit itself, and no `input` follows. */
  beforeEdit(event: Event): void {
    const field = fieldOf(originOf(event));
    if (!field) return;
    this.reporter.startEdit(field);
    const before = valueOf(field);
    afterHandlers(event, () => event.defaultPrevented && valueOf(field) !== before && this.fill(field));
  }

  input(event: Event): void {
    const origin = originOf(event);
    if (isTag(origin, 'select')) return this.select(origin, false);
    if (isTag(origin, 'input') && origin.type === 'file') return this.upload(origin);
    const field = fieldOf(origin);
    // Bold and the like leave the text as it is, and their shortcut is the gesture.
    if (field && !(event as Partial<InputEvent>).inputType?.startsWith('format')) this.fill(field);
  }

  fill(field: Element): void {
    const start = this.reporter.startEdit(field);
    const [value, isSecret] = [valueOf(field), isPasswordField(field)];
    if (isSecret) keepSecret(field, value);
    const burst = watched.bursts.get(field);
    const continuesSecret = burst !== undefined && burst === this.lastBurst;
    this.lastBurst = burst;
    this.reporter.report(start, { kind: 'fill', target: start.target, value, isSecret, continuesSecret });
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
    this.reporter.report(start, { kind: 'select', target: start.target, options, byLabel }, synthetic);
  }

  /** `payloads` come with the engine's own `setFiles`. */
  upload(input: HTMLInputElement, payloads?: FilePayload[]): void {
    const synthetic = !!payloads;
    const start = isHittable(input) ? this.reporter.startLate(input) : undefined;
    const files = Array.from(input.files ?? []);
    const names = files.map(file => file.name);
    this.reporter.report(start, { kind: 'upload', target: start?.target, names }, synthetic);
    const sendFiles = (files: FilePayload[]) => send({ type: 'gesture', gesture: { kind: 'files', files }, synthetic });
    if (!payloads) return void Promise.all(files.map(read)).then(sendFiles);
    const isTooLarge = (index: number) => (files[index]?.size ?? 0) > LARGEST_FILE;
    sendFiles(payloads.map((payload, index) => (isTooLarge(index) ? { ...payload, base64: '' } : payload)));
  }
}
