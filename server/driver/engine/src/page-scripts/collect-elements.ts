// Gathers the elements on which the engine announces an event, which is the one thing that both worlds hear.

export default function collectElements(type: string): unknown[] {
  const elements: unknown[] = [];
  const collect = (event: Event) => {
    if (event.target === window) removeEventListener(type, collect, true);
    else elements[elements.length] = event.composedPath()[0];
  };
  addEventListener(type, collect, true);
  return elements;
}
