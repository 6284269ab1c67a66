// The console's code editor: assembles CodeMirror and offers it to the front end as `footlightEditor`.
import { history as undoHistory, historyKeymap as undoKeymap, standardKeymap } from '@codemirror/commands';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { completion } from './completion';
import type { EditorCallbacks, EditorHandle } from './contract';
import { errorMark, markError } from './error-mark';
import { highlighting } from './highlighting';
import { promptKeys } from './prompt-keys';
import { markRun, replacingPaste } from './replacing-paste';

const PLACEHOLDER = 'Type Playwright code to execute';

function create(parent: HTMLElement, callbacks: EditorCallbacks): EditorHandle {
  const view = new EditorView({
    parent,
    extensions: [
      completion(callbacks),
      promptKeys(callbacks),
      keymap.of([...standardKeymap, ...undoKeymap]),
      undoHistory(),
      highlighting,
      errorMark,
      replacingPaste,
      placeholder(PLACEHOLDER),
      EditorView.lineWrapping,
      // The attribute lets getByPlaceholder find the editor, as it would a text field.
      EditorView.contentAttributes.of({ 'aria-label': 'Playwright code', placeholder: PLACEHOLDER }),
      // Editable text takes the focus anyway, but accessibility checkers only see that its scroller has a way in by this.
      EditorView.contentAttributes.of({ tabindex: '0' }),
      EditorView.updateListener.of(update => {
        if (update.docChanged) callbacks.onChange(update.state.doc.toString());
      }),
    ],
  });

  return {
    setText(text) {
      const insert = view.state.toText(text);
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        selection: { anchor: insert.length },
        scrollIntoView: true,
      });
    },
    markRun: () => markRun(view),
    focus: () => view.focus(),
    markError: (line, column, message) => markError(view, line, column, message),
  };
}

Object.assign(globalThis, { footlightEditor: { create } });
