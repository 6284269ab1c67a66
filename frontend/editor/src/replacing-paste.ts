// Code stays in the editor after a run. A paste that follows takes its place, unless the user has turned to editing it.
import { EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';

const setHasRun = StateEffect.define();

const hasRun = StateField.define<boolean>({
  create: () => false,
  update(value, { effects, docChanged, selection, newDoc }) {
    if (effects.some(effect => effect.is(setHasRun))) return true;
    // A click behind the code only gives the editor the focus.
    return value && !docChanged && (!selection || selection.main.from === newDoc.length);
  },
});

const replaceAll = EditorState.transactionFilter.of(transaction => {
  if (!transaction.isUserEvent('input.paste') || !transaction.startState.field(hasRun)) return transaction;
  let insert = '';
  transaction.changes.iterChanges((_from, _to, _newFrom, _newTo, text) => (insert += text.toString()));
  return {
    changes: { from: 0, to: transaction.startState.doc.length, insert },
    selection: { anchor: insert.length },
    userEvent: 'input.paste',
    scrollIntoView: true,
  };
});

export const replacingPaste: Extension = [hasRun, replaceAll];

export function markRun(view: EditorView): void {
  view.dispatch({ effects: setHasRun.of(null) });
}
