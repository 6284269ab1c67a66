// Puts files in a file input, or drops them on an element.
import { announceChange, native } from '../elements/native';
import { controlOf } from '../elements/retarget';
import type { FilePayload } from '../generated';
import { done, Refusal, type Outcome } from '../request/outcome';
import { isTag } from '../selectors/dom';
import { slot } from '../toolkit-slot';
import type { OpNamed } from './op';

export function fileInput(element: Element, count: number, directory: boolean): HTMLInputElement {
  const input = controlOf(element);
  if (!isTag(input, 'input')) throw new Refusal('Node is not an HTMLInputElement');
  if (count > 1 && !input.multiple && !input.webkitdirectory) {
    throw new Refusal('Non-multiple file input can only accept single file');
  }
  if (directory && !input.webkitdirectory) {
    throw new Refusal('File input does not support directories, pass individual files instead');
  }
  if (!directory && input.webkitdirectory) {
    throw new Refusal('[webkitdirectory] input requires passing a path to a directory');
  }
  return input;
}

export function setFiles(element: Element, files: FilePayload[]): Outcome {
  const input = fileInput(element, files.length, false);
  if (input.type !== 'file') return done();
  input.files = transferOf(files).files;
  slot.toolkit?.recordFiles(input, files);
  announceChange(input);
  return done();
}

/** As in Playwright, these are a script's events, and the pointer stays where it is. */
export function drop(element: Element, { files, data, point }: OpNamed<'drop'>): Outcome {
  const dataTransfer = transferOf(files);
  for (const [type, text] of Object.entries(data)) dataTransfer.setData(type, text);
  const init = { dataTransfer, clientX: point.x, clientY: point.y, bubbles: true, cancelable: true, composed: true };
  const fire = (type: string) => native(element, 'dispatchEvent').call(element, new DragEvent(type, init));
  fire('dragenter');
  const isTaken = !fire('dragover');
  fire(isTaken ? 'drop' : 'dragleave');
  return done(isTaken);
}

function transferOf(files: FilePayload[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const { name, mimeType, base64 } of files) {
    transfer.items.add(new File([decodeBase64(base64)], name, { type: mimeType }));
  }
  return transfer;
}

function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
