// The completion list. It selects nothing by itself, so it never takes Enter or Up from the prompt uninvited.
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  currentCompletions,
  moveCompletionSelection,
  pickedCompletion,
  selectedCompletionIndex,
  setSelectedCompletion,
  startCompletion,
} from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import type { CompletionOption, Completions, EditorCallbacks } from './contract';

const CURSOR_MARK = '$0';

export function completion(callbacks: EditorCallbacks): Extension {
  return [
    autocompletion({
      override: [context => askFrontEnd(callbacks, context)],
      selectOnOpen: false,
      defaultKeymap: false,
      icons: false,
      // Leaves the result under the editor in view.
      aboveCursor: true,
      activateOnTypingDelay: 30,
      interactionDelay: 0,
      // Equally good matches keep the order they came in.
      compareCompletions: () => 0,
    }),
    keymap.of([
      { key: 'Ctrl-Space', run: startCompletion },
      { key: 'Tab', run: acceptChosenOrFirst },
      { key: 'Enter', run: acceptCompletion },
      { key: 'ArrowDown', run: moveCompletionSelection(true) },
      { key: 'ArrowUp', run: view => hasChosen(view) && moveCompletionSelection(false)(view) },
      { key: 'Escape', run: closeIfShown },
    ]),
  ];
}

async function askFrontEnd(callbacks: EditorCallbacks, context: CompletionContext): Promise<CompletionResult | null> {
  const before = context.state.sliceDoc(0, context.pos);
  const { from, options } = JSON.parse(await callbacks.complete(before)) as Completions;
  // After `null`, CodeMirror does not ask about what was typed meanwhile. After an outdated result, it does.
  if (options.length === 0)
    return context.view?.state.doc === context.state.doc ? null : { from: context.pos, options: [] };
  const typed = before.slice(from);
  return {
    from,
    options: options.map(toCompletion),
    // More letters of the same word only narrow the list.
    validFor: text => text.startsWith(typed) && /^\w*$/.test(text.slice(typed.length)),
  };
}

function toCompletion({ label, detail, kind, insert }: CompletionOption): Completion {
  const template = insert ?? label;
  // A label may be text from the page, such as "$0.99", so only `insert` is searched for the mark.
  const mark = insert?.lastIndexOf(CURSOR_MARK) ?? -1;
  const text = mark < 0 ? template : template.slice(0, mark) + template.slice(mark + CURSOR_MARK.length);
  return {
    label,
    detail: detail ?? undefined,
    type: kind,
    apply(view, picked, from, to) {
      const after = view.state.sliceDoc(to, view.state.doc.lineAt(to).to);
      const rest = /^[\p{L}\p{N}_$]*/u.exec(after)?.[0] ?? '';
      // A call that is there already keeps its own arguments.
      const written = after.startsWith('(', rest.length) ? text.replace(/^(\w+)\(.*/s, '$1') : text;
      view.dispatch({
        changes: { from, to: to + rest.length, insert: written },
        selection: { anchor: from + (mark < 0 ? written.length : Math.min(mark, written.length)) },
        annotations: pickedCompletion.of(picked),
        userEvent: 'input.complete',
        scrollIntoView: true,
      });
    },
  };
}

function isShown(view: EditorView): boolean {
  return currentCompletions(view.state).length > 0;
}

function hasChosen(view: EditorView): boolean {
  return selectedCompletionIndex(view.state) !== null;
}

function acceptChosenOrFirst(view: EditorView): boolean {
  if (!isShown(view)) return false;
  if (!hasChosen(view)) view.dispatch({ effects: setSelectedCompletion(0) });
  return acceptCompletion(view);
}

/** Also drops a request in flight, but then leaves the key to the prompt. */
function closeIfShown(view: EditorView): boolean {
  const shown = isShown(view);
  closeCompletion(view);
  return shown;
}
