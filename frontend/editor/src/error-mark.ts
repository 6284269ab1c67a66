// Underlines the place of an error until the text changes.
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

const setMark = StateEffect.define<DecorationSet>();

export const errorMark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(mark, transaction) {
    for (const effect of transaction.effects) if (effect.is(setMark)) return effect.value;
    return transaction.docChanged ? Decoration.none : mark;
  },
  provide: field => EditorView.decorations.from(field),
});

export function markError(view: EditorView, lineNumber: number, column: number, message: string): void {
  const { doc } = view.state;
  const line = doc.line(Math.max(1, Math.min(lineNumber, doc.lines)));
  let from = Math.min(line.from + Math.max(0, column - 1), line.to);
  // A parser may point at the gap before the word that it did not expect.
  from = line.to - doc.sliceString(from, line.to).trimStart().length;
  // Past the end of a line there is nothing to underline, so take the last character before it.
  if (from === line.to) from = doc.sliceString(0, from).trimEnd().length - 1;
  if (from < 0) return;

  const word = view.state.wordAt(from);
  const to = Math.max(word?.to ?? 0, from + 1);
  const mark = Decoration.mark({ class: 'editor-error', attributes: { title: message } });
  view.dispatch({ effects: [setMark.of(Decoration.set(mark.range(from, to))), EditorView.scrollIntoView(from)] });
}
