// Tells the driver what is typed into secret fields, and where it shows, and starts the page's memory. It runs in every
// document, so it is bundled alone and kept tiny.
import { holdsPassword, takesText, watched } from '../elements/passwords';
import { remember, startRemembering } from '../memory/observer';
import { send } from './binding';
import { listenForCopies } from './copies';
import {
  followReplacements,
  forgetGone,
  forgetIfReusable,
  refresh,
  secretIn,
  track,
  trackFieldsIn,
  type Secret,
} from './tracker';

// A window may outlive its blank document, and then gets a second watcher.
const world = globalThis as { __footlightWatcher?: unknown };
world.__footlightWatcher = notice;

// A random start keeps the bursts of different documents apart.
let burst = (Math.random() * 1e9) | 0;
/** The secret that is being typed, while more may follow. */
let typing: Secret | undefined;
// Since its last edit:
let hasLostFocus = false;
let pressesElsewhere = 0;

const types = new MutationObserver(records => {
  for (const { oldValue, target } of records) {
    if (oldValue?.toLowerCase() !== 'password' || !takesText(target)) continue;
    watched.fields.add(target);
    track(target);
  }
  refresh();
});

function watch(root: Node): void {
  types.observe(root, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
}

function reportEdit(secret: Secret, isTrusted: boolean): void {
  const { field, toggles } = secret;
  const { value } = field;
  // To leave the field ends the secret, unless it was only to press Show or Hide.
  const hasEnded = hasLostFocus && (!toggles || pressesElsewhere > toggles);
  if (secret !== typing || hasEnded || !(isTrusted || value.startsWith(secret.value))) burst++;
  typing = secret;
  hasLostFocus = false;
  pressesElsewhere = 0;
  secret.toggles = 0;
  secret.value = value;
  watched.bursts.set(field, burst);
  watched.reported.add(value);
  send({ type: 'secret', burst, label: secret.caption || field.name || field.id, value });
}

function noticeInSecret(event: Event, secret: Secret): void {
  const { type } = event;
  const { value, selectionStart, selectionEnd } = secret.field;
  const replacesAll = type === 'beforeinput' && value && !selectionStart && selectionEnd === value.length;
  const submits = (event as KeyboardEvent).key === 'Enter' && secret.field.type !== 'textarea';
  if (type === 'input') reportEdit(secret, event.isTrusted);
  else if (type === 'focusout') hasLostFocus = true;
  else if (replacesAll || submits) typing = undefined;
}

function notice(event: Event): void {
  if (world.__footlightWatcher !== notice) return;
  const { type, key, detail } = event as KeyboardEvent;
  const path = event.composedPath();
  const [target] = path;
  const shadowRoots = path.filter(node => node instanceof ShadowRoot);
  // An observer does not see into shadow roots, and a script's own events may not come out of them.
  for (const root of shadowRoots) {
    watch(root);
    remember(root);
    root.addEventListener('input', noticeUncomposed, true);
  }
  followReplacements();

  const isPress = type === 'pointerdown' || key === 'Enter' || key === ' ';
  if (takesText(target)) {
    if (type === 'focusin') forgetIfReusable(target);
    const mayBeNew = type === 'focusin' || type === 'input';
    const secret = secretIn(target) ?? (mayBeNew && holdsPassword(target) ? track(target) : undefined);
    if (secret) noticeInSecret(event, secret);
  } else if (isPress || (type === 'click' && !detail) || type === 'load') {
    // This may be a Show button.
    if (isPress) pressesElsewhere++;
    forgetGone();
    for (const root of [document, ...shadowRoots]) trackFieldsIn(root, type === 'load');
  }
  refresh();
}

function noticeUncomposed(event: Event): void {
  if (!event.composed) notice(event);
}

function listen(): void {
  for (const type of ['load', 'pointerdown', 'click', 'focusin', 'focusout', 'keydown', 'beforeinput', 'input']) {
    addEventListener(type, notice, true);
  }
  // After the page's handlers, which may set a field's value. That is no mutation.
  addEventListener('click', refresh);
  listenForCopies();
  startRemembering();
}

listen();
watch(document);
// `document.open()` drops listeners, but not observers.
new MutationObserver(listen).observe(document, { childList: true });
