// The handlers of the operations that need no toolkit, and the way from any operation to its handler.
import { releaseGuard } from '../actionability/guard';
import { ownBox } from '../actionability/geometry';
import { register } from '../elements/registry';
import { checkability } from '../elements/states';
import { isFlutterPage } from '../flutter';
import { done, type Attempt } from '../request/outcome';
import type { Target } from '../request/target';
import { attribute } from '../selectors/dom';
import { capture } from '../snapshot/capture';
import { toolkit } from '../toolkit-slot';
import { announce, content, metrics, setContent, webStorage } from './document';
import { expect } from './expect';
import { drop, fileInput, setFiles } from './files';
import { frameOwner, mapFromFrame } from './frames';
import { selectAt, selectedText } from './live-view';
import { meets } from './meets';
import type { Handler, Handlers, OpName } from './op';
import { pointer, scrollIntoView } from './pointer';
import { isInState, peek, read, readAll, rects, snapshot } from './read';
import { prepareScreenshot, restoreAfterScreenshot } from './screenshot';
import { hasSecretField } from './secrets';
import { selectOption } from './select-option';
import { blur, fill, focus, selectText } from './text-input';
import { waitFor } from './wait-for';

export const coreHandlers = {
  count: target => done(target.all().length),
  elements: target => done(target.all().map(register)),
  announce: (_, op) => done(announce(op.elements, op.event)),
  readAll: (target, op) => done(readAll(target.all(), op.what)),
  rects: (target, op) => done(rects(target.all(), op.limit)),

  peek: target => peek(target.one()),
  frameOwner: (target, op) => frameOwner(target, op.wait),
  read: (target, op) => read(target, op.what),
  attribute: (target, op) => target.read(element => done(attribute(element, op.attribute))),
  boundingBox: target => target.read(element => done(ownBox(element))),
  is: (target, op) => isInState(target, op.state),
  checkable: target => target.act(element => done(checkability(element))),
  waitFor: (target, op) => waitFor(target, op.state),
  expect: (target, op) => expect(target, op.expectation),
  meets: (target, op) => meets(target, op.demand),
  ariaSnapshot: (target, op) => target.read(element => done(snapshot(element, op))),
  normalize: (target, op) =>
    target.act(element =>
      done(toolkit().generateLocator(element, { testIdAttribute: op.testIdAttribute, preferTestId: true })),
    ),

  pointer: (target, op) => target.act(element => pointer(element, op, target)),
  mapFromFrame: (target, op) => target.act(owner => mapFromFrame(owner, op, target.request.id)),
  releaseGuard: () => done(releaseGuard()),
  fill: (target, op) => target.act(element => fill(element, op.value, op.force)),
  focus: (target, op) => target.act(element => focus(element, op.caretToStart)),
  blur: target => target.act(blur),
  selectText: (target, op) => target.act(element => selectText(element, op.force)),
  selectOption: (target, op) => target.act(element => selectOption(element, op.options, op.force)),
  // A file chooser's input is often one that was never added to the document.
  fileInput: (target, op) => target.read(element => done(register(fileInput(element, op.count, op.directory)))),
  setFiles: (target, op) => target.read(element => setFiles(element, op.files)),
  drop: (target, op) => target.act(element => drop(element, op)),
  scrollIntoView: (target, op) => target.act(element => scrollIntoView(element, op.visible, target)),

  title: () => done(document.title),
  isFlutter: () => done(isFlutterPage()),
  hasSecretField: () => done(hasSecretField()),
  content: (_, op) => done(content(op.includeShadow)),
  setContent: (_, op) => done(setContent(op.html)),
  metrics: () => done(metrics()),
  capture: (_, op) => done(capture(op.last)),
  webStorage: (_, op) => done(webStorage(op)),
  prepareScreenshot: (target, op) => prepareScreenshot(op, target).then(() => done()),
  restoreAfterScreenshot: () => done(restoreAfterScreenshot()),

  selectAt: (_, op) => done(selectAt(op.point, op.suggestions)),
  selectedText: () => done(selectedText()),
} satisfies Partial<Handlers>;

export function perform(target: Target): Attempt {
  const { op } = target.request;
  return handlerOf(op.name)(target, op);
}

function handlerOf<Name extends OpName>(name: Name): Handler<Name> {
  const core: Partial<Handlers> = coreHandlers;
  return core[name] ?? toolkit().handlers[name];
}
