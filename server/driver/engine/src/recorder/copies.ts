// Tells the driver when a person's gesture has put something on the clipboard. A part of the watcher.
import { send } from './binding';

function onCopy(event: Event): void {
  const hasSelection = !!getSelection()?.toString();
  // A page that fills the clipboard by itself cancels the event.
  setTimeout(() => (hasSelection || event.defaultPrevented) && onChange());
}

function onChange(): void {
  if (navigator.userActivation.isActive) send({ type: 'copied' });
}

export function listenForCopies(): void {
  for (const type of ['copy', 'cut']) addEventListener(type, onCopy, true);
  // Only a secure page has this.
  (navigator.clipboard as Clipboard | undefined)?.addEventListener('clipboardchange', onChange);
}
