// Small helpers for writing markup and finding it again.

/** Markup that is already safe to insert. */
class Html {
  constructor(readonly source: string) {}
}
export type { Html };

type Part = string | number | Html | Html[];

/** A template tag that escapes every value that is not itself `html`. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(String.raw({ raw: strings }, ...parts.map(toSource)));
}

function toSource(part: Part): string {
  if (Array.isArray(part)) return part.map(toSource).join('');
  if (part instanceof Html) return part.source;
  return String(part).replace(/[&<>"']/g, character => `&#${character.charCodeAt(0)};`);
}

export function render(target: Element | ShadowRoot, content: Html | Html[]): void {
  target.innerHTML = toSource(content);
}

export function find<T extends HTMLElement = HTMLElement>(root: ParentNode, selector: string): T {
  const element = root.querySelector<T>(selector);
  if (!element) throw new Error(`The shop has no ${selector}`);
  return element;
}

export function onSubmit(root: ParentNode, handle: (fields: FormData) => void): void {
  const form = find<HTMLFormElement>(root, 'form');
  form.addEventListener('submit', event => {
    event.preventDefault();
    handle(new FormData(form));
  });
}
