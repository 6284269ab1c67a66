// The keys that make the editor a prompt: Enter runs, and Up and Down walk the history.
import { closeCompletion } from '@codemirror/autocomplete';
import { insertNewlineAndIndent } from '@codemirror/commands';
import type { EditorState, Extension } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import type { EditorCallbacks } from './contract';

export function promptKeys(callbacks: EditorCallbacks): Extension {
  let recalled: EditorState | undefined;

  function run(view: EditorView): boolean {
    closeCompletion(view);
    callbacks.onRun();
    return true;
  }

  function walkHistory(view: EditorView, direction: -1 | 1): boolean {
    const { doc, selection } = view.state;
    const edge = direction < 0 ? 0 : doc.length;
    const cursor = selection.main.head;
    if (doc.lineAt(cursor).number !== doc.lineAt(edge).number) return false;
    // In a wrapped line the arrows move between its rows, unless the user is just passing through that entry.
    const passingThrough = recalled?.doc === doc && recalled.selection.eq(selection);
    if (!passingThrough && !onSameRow(view, cursor, edge)) return false;

    const text = callbacks.onHistory(direction);
    if (text == null) return false;
    const insert = view.state.toText(text);
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      // On the line from which the same key walks on.
      selection: { anchor: direction < 0 ? insert.line(1).to : insert.length },
      scrollIntoView: true,
    });
    recalled = view.state;
    return true;
  }

  function escape(): boolean {
    callbacks.onEscape();
    return true;
  }

  return keymap.of([
    { key: 'Enter', run, shift: insertNewlineAndIndent },
    { key: 'Mod-Enter', run },
    { key: 'ArrowUp', run: view => walkHistory(view, -1) },
    { key: 'ArrowDown', run: view => walkHistory(view, 1) },
    { key: 'Escape', run: escape },
  ]);
}

function onSameRow(view: EditorView, first: number, second: number): boolean {
  const [a, b] = [view.coordsAtPos(first), view.coordsAtPos(second)];
  return a !== null && b !== null && Math.abs(a.top - b.top) < view.defaultLineHeight / 2;
}
