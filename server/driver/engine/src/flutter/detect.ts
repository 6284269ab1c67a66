// Tells a Flutter page, cheaply enough to be asked on every request, and installs the adapter in it.
import { install } from './adapter';
import { NODE } from './adapter/nodes';
import { within } from './adapter/time';

/** Every Flutter view has it, wherever it is embedded, and a look-up by id costs nothing. */
const VIEW_STYLE_ID = 'flt-text-editing-stylesheet';
const LOADER = /(^|\/)(flutter(_bootstrap)?|main\.dart)\.js(\?|$)/;
/** In a document this young, a loader is taken to be at work. */
const LONGEST_START_MS = 30_000;
const FRAMES_TO_BUILD = 60;

// A page may hide the document's own members behind elements of the same name.
const elementById = Document.prototype.getElementById.bind(document);
const scriptsOf = () => Document.prototype.getElementsByTagName.call(document, 'script');

let isFlutter = false;
let hasSeenScripts = false;
let firstTree: Promise<unknown> | undefined;

const hasView = () => elementById(VIEW_STYLE_ID) !== null;

/** Before the app starts, only its loader gives it away. The scripts are read once, when all have been parsed. */
function hasLoader(): boolean {
  if (hasSeenScripts || document.readyState === 'loading') return false;
  hasSeenScripts = true;
  return Array.from(scriptsOf()).some(script => LOADER.test(script.getAttribute('src') ?? ''));
}

export function isFlutterPage(): boolean {
  if (isFlutter || !(hasView() || hasLoader())) return isFlutter;
  isFlutter = true;
  install();
  // An app that was running already has its whole tree a frame or two from now.
  if (hasView()) firstTree = within(FRAMES_TO_BUILD, hasTree).then(() => (firstTree = undefined));
  return true;
}

const hasTree = () => document.querySelector(NODE) !== null;

/** Until the semantics that were just switched on have been built. */
export const awaitFirstTree = () => firstTree;

/** Whether the app has yet to show anything. */
export function isStarting(): boolean {
  if (!isFlutterPage() || performance.now() > LONGEST_START_MS) return false;
  const host = document.querySelector('flt-semantics-host');
  return !host?.textContent && !host?.querySelector('input, textarea, [aria-label], [role=button]');
}
