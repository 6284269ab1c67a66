// Tells the driver what is typed into password fields. It runs in every document, so it is bundled alone and kept tiny.
import { send } from './binding';
import { formerPasswords, holdsPassword } from './passwords';

// A random start keeps the bursts of different documents apart.
let burst = (Math.random() * 1e9) | 0;
let lastField: HTMLInputElement | undefined;
let lastValue = '';

const types = new MutationObserver(records => {
  for (const { oldValue, target } of records) if (oldValue?.toLowerCase() === 'password') formerPasswords.add(target);
});

function watch(root: Node): void {
  types.observe(root, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
}

function notice(event: Event): void {
  const { type } = event;
  const path = event.composedPath();
  const [field] = path;
  // An observer does not see into shadow roots, and a script's own events may not come out of them.
  for (const node of path) {
    if (node instanceof ShadowRoot) {
      watch(node);
      node.addEventListener('input', noticeUncomposed, true);
    }
  }
  if (!(field instanceof HTMLInputElement && holdsPassword(field))) return;
  const { value } = field;
  if (type === 'input') {
    if (field !== lastField || !(event.isTrusted || value.startsWith(lastValue))) burst++;
    lastField = field;
    lastValue = value;
    const labels = [field.labels?.[0]?.innerText, field.ariaLabel, field.placeholder, field.name, field.id];
    send({ type: 'secret', burst, label: labels.find(text => text?.trim())?.trim() ?? '', value });
  } else if (
    type === 'focusout' ||
    (event as KeyboardEvent).key === 'Enter' ||
    (type === 'beforeinput' && value && !field.selectionStart && field.selectionEnd === value.length)
  ) {
    burst++;
  }
}

function noticeUncomposed(event: Event): void {
  if (!event.composed) notice(event);
}

function listen(): void {
  for (const type of ['pointerdown', 'focusin', 'focusout', 'keydown', 'beforeinput', 'input']) {
    addEventListener(type, notice, true);
  }
}

listen();
watch(document);
// `document.open()` drops listeners, but not observers.
new MutationObserver(listen).observe(document, { childList: true });
