// Hands each operation to the code that attempts it.
import { releaseGuard } from '../actionability/guard';
import { ownBox } from '../actionability/geometry';
import { register } from '../elements/registry';
import { checkability } from '../elements/states';
import { isFlutterPage } from '../flutter';
import { done, type Attempt } from '../request/outcome';
import type { Target } from '../request/target';
import { attribute } from '../selectors/dom';
import { toolkit } from '../toolkit-slot';
import { content, metrics, setContent, webStorage } from './document';
import { expect } from './expect';
import { fileInput, setFiles } from './files';
import { frameOwner, mapFromFrame } from './frames';
import { selectAt, selectedText } from './live-view';
import { pointer, scrollIntoView } from './pointer';
import { isInState, peek, read, readAll, rects, snapshot } from './read';
import { prepareScreenshot, restoreAfterScreenshot } from './screenshot';
import { hasSecretField } from './secrets';
import { selectOption } from './select-option';
import { blur, fill, focus, selectText } from './text-input';
import { waitFor } from './wait-for';

export function perform(target: Target): Attempt {
  const { op } = target.request;
  switch (op.name) {
    case 'count':
      return done(target.all().length);
    case 'elements':
      return done(target.all().map(register));
    case 'readAll':
      return done(readAll(target.all(), op.what));
    case 'rects':
      return done(rects(target.all(), op.limit));

    case 'peek':
      return peek(target.one());
    case 'frameOwner':
      return frameOwner(target, op.wait);
    case 'read':
      return read(target, op.what);
    case 'attribute':
      return target.read(element => done(attribute(element, op.attribute)));
    case 'boundingBox':
      return target.read(element => done(ownBox(element)));
    case 'is':
      return isInState(target, op.state);
    case 'checkable':
      return target.act(element => done(checkability(element)));
    case 'waitFor':
      return waitFor(target, op.state);
    case 'expect':
      return expect(target, op.expectation);
    case 'ariaSnapshot':
      return target.read(element => done(snapshot(element, op)));
    case 'normalize':
      return target.act(element =>
        done(toolkit().generateLocator(element, { testIdAttribute: op.testIdAttribute, preferTestId: true })),
      );

    case 'pointer':
      return target.act(element => pointer(element, op, target));
    case 'mapFromFrame':
      return target.act(owner => mapFromFrame(owner, op, target.request.id));
    case 'releaseGuard':
      return done(releaseGuard());
    case 'fill':
      return target.act(element => fill(element, op.value, op.force));
    case 'focus':
      return target.act(element => focus(element, op.caretToStart));
    case 'blur':
      return target.act(blur);
    case 'selectText':
      return target.act(element => selectText(element, op.force));
    case 'selectOption':
      return target.act(element => selectOption(element, op.options, op.force));
    // A file chooser's input is often one that was never added to the document.
    case 'fileInput':
      return target.read(element => done(register(fileInput(element, op.count, op.directory))));
    case 'setFiles':
      return target.read(element => setFiles(element, op.files));
    case 'scrollIntoView':
      return target.act(element => scrollIntoView(element, op.visible, target));

    case 'title':
      return done(document.title);
    case 'isFlutter':
      return done(isFlutterPage());
    case 'hasSecretField':
      return done(hasSecretField());
    case 'content':
      return done(content(op.includeShadow));
    case 'setContent':
      return done(setContent(op.html));
    case 'metrics':
      return done(metrics());
    case 'webStorage':
      return done(webStorage(op));
    case 'prepareScreenshot':
      return prepareScreenshot(op, target).then(done);
    case 'restoreAfterScreenshot':
      return done(restoreAfterScreenshot());

    case 'selectAt':
      return done(selectAt(op.point));
    case 'selectedText':
      return done(selectedText());

    case 'changes':
      return done(toolkit().changes(op.preferences, op.limit));

    case 'outline':
    case 'search':
    case 'fit':
    case 'consequence':
    case 'quiet':
      return toolkit().observe(target, op);

    case 'agentElements':
    case 'agentElement':
    case 'wheelPoint':
    case 'framesDrawn':
    case 'frameTimes':
      return toolkit().agent(target, op);

    default:
      return toolkit().inspect(target, op);
  }
}
