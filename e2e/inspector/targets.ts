// Finds, for each interactive element on show, a point at which a person would click it.
import type { Tab } from './stage';

export interface Target {
  key: string;
  x: number;
  y: number;
}

/** Runs in each frame. A point counts if the nearest interactive element under it is this one. */
const POINTS_IN_FRAME = `() => {
  const parentOf = node => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const reaches = (element, x, y) => {
    let hit = element.getRootNode().elementFromPoint(x, y);
    if (element.matches(':disabled') && hit?.contains(element)) return !hit.matches('html, dialog');
    if (hit === element.getRootNode().host) hit = element.getRootNode().elementsFromPoint(x, y)[0];
    while (hit && !window.keyOf.has(hit)) hit = parentOf(hit);
    return hit === element;
  };
  return [...window.keyOf].flatMap(([element, key]) => {
    const [box] = element.getClientRects();
    if (!box || box.width < 3 || box.height < 3) return [];
    const y = box.y + box.height / 2;
    const x = [0.5, 0.1, 0.9].map(part => box.x + box.width * part).find(x => reaches(element, x, y));
    return x === undefined ? [] : [{ key, x, y }];
  });
}`;

/** Leaves out what is hidden or covered, as by a modal dialog. */
export function targetsIn(tab: Tab): Promise<Target[]> {
  return tab.run(`const targets = [];
    const isModal = await page.locator('dialog:modal').count();
    for (const frame of isModal ? [page.mainFrame()] : page.frames()) {
      const owner = frame.parentFrame() && (await frame.frameElement());
      const box = owner ? await owner.boundingBox() : { x: 0, y: 0 };
      const border = owner ? await owner.evaluate(element => element.clientLeft) : 0;
      for (const { key, x, y } of await frame.evaluate(${POINTS_IN_FRAME})) {
        targets.push({ key, x: box.x + border + x, y: box.y + border + y });
      }
    }
    targets`);
}
