// Cuts a page down to the little that still shows a difference.
import type { Markup, Tag } from './pages';

type Check = (content: Markup[]) => Promise<boolean>;

/** Returns a smaller page for which `stillDiffers` holds. */
export async function shrink(content: Markup[], stillDiffers: Check): Promise<Markup[]> {
  let kept = content;
  const attempt = async (smaller: Markup[]) => {
    const differs = await stillDiffers(smaller);
    if (differs) kept = smaller;
    return differs;
  };

  for (let size = Math.ceil(kept.length / 2); size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let start = 0; start < kept.length;) {
      if (!(await attempt(kept.toSpliced(start, size)))) start += size;
    }
  }

  for (let index = 0; index < kept.length; index++) {
    let tag = kept[index];
    if (typeof tag !== 'object') continue;
    if (await attempt(kept.toSpliced(index, 1, ...tag.children))) return shrink(kept, stillDiffers);
    for (const name of Object.keys(tag.attributes)) {
      const attributes: Tag['attributes'] = Object.fromEntries(
        Object.entries(tag.attributes).filter(([other]) => other !== name),
      );
      const plainer: Markup = { ...tag, attributes };
      if (await attempt(kept.with(index, plainer))) tag = plainer;
    }
    const parent = tag;
    const withChildren = (children: Markup[]) => kept.with(index, { ...parent, children });
    kept = withChildren(await shrink(parent.children, children => stillDiffers(withChildren(children))));
  }
  return kept;
}
