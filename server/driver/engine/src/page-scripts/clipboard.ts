// A field on a page of our own, to copy a text from or to paste the clipboard into. With no text, it gives what it holds.
export default function clipboard(text: string | null): string {
  const field = document.querySelector('textarea') ?? document.body.appendChild(document.createElement('textarea'));
  if (text !== null) field.value = text;
  field.focus();
  field.select();
  return field.value;
}
