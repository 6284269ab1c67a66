// Gathers the elements on which the engine announces an event, which is the one thing that both worlds hear.

export default function collectElements(type: string): unknown[] {
  const elements: unknown[] = [];
  const collect = (event: Event) => {
    const { target } = event;
    if (target === window) return removeEventListener(type, collect, true);
    // The path is slow to make, and differs only where the target may stand for an element in its shadow tree.
    elements[elements.length] = (target as Element).shadowRoot ? event.composedPath()[0] : target;
  };
  addEventListener(type, collect, true);
  return elements;
}
