// A person who takes no short cuts: the pointer travels to each place, and only the wheel scrolls.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Owner } from '../../server/harness';
import { eventually } from '../../support/deadline';
import { locatorOf, Person, sitDown, type Place, type Point } from '../person';

const WAY_POINTS = 8;
const NOTCH = 120;
const MAX_TURNS = 200;
/** For a glance at the page. */
const GLANCE_MS = 80;
const KEY_MS = 30;

type Box = Point & { width: number; height: number };

/** Runs in the page: where `word` is drawn, from the corner of `element`. */
const WORD_BOX = `(element, word) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(word));
  const range = new Range(), node = walker.currentNode, start = node.data.indexOf(word);
  range.setStart(node, start);
  range.setEnd(node, start + word.length);
  const { x, y, width, height } = range.getBoundingClientRect(), corner = element.getBoundingClientRect();
  return { x: x - corner.x, y: y - corner.y, width, height };
}`;

export class User extends Person {
  static override async open(owner: Owner, serverUrl: string, baseUrl: string, path: string): Promise<User> {
    return new User(...(await sitDown(owner, serverUrl, baseUrl, path)));
  }

  /** Waits until it is drawn and has come to rest. */
  override async find(place: Place): Promise<Point> {
    const [what, offset] = typeof place === 'string' ? [place] : place;
    let last = '';
    const box = await eventually(`rest of ${what}`, async () => {
      await sleep(GLANCE_MS);
      const now = (await this.console.value(`await ${locatorOf(what)}.boundingBox()`)) as Box | null;
      const isAtRest = last === (last = JSON.stringify(now));
      return isAtRest ? now : null;
    });
    return { x: box.x + (offset?.x ?? box.width / 2), y: box.y + (offset?.y ?? box.height / 2) };
  }

  override async point(place: Place): Promise<void> {
    const { height } = (await this.console.value('page.viewportSize()')) as Box;
    let point = await this.find(place);
    for (let turns = 0; point.y < 0 || point.y >= height; turns++) {
      assert.ok(turns < MAX_TURNS, `the wheel does not bring ${place} into view`);
      await this.turnWheel(Math.sign(point.y) * 2);
      point = await this.find(place);
    }
    await this.glideTo(point, WAY_POINTS);
    await sleep(GLANCE_MS);
  }

  /** Both presses are sent at once, since a busy machine would part them by more than Monaco allows. */
  async doubleClick(place: Place): Promise<void> {
    await this.point(place);
    await Promise.all(
      [1, 2].flatMap(clickCount => ['mouseDown', 'mouseUp'].map(type => this.send(type, { clickCount }))),
    );
  }

  override async press(...chords: string[]): Promise<void> {
    for (const chord of chords) {
      await super.press(chord);
      await sleep(KEY_MS);
    }
  }

  /** Turns the wheel over `list` until the middle of `item` is well inside it. */
  async wheelTo(item: string, list: string, notches = 1): Promise<void> {
    await this.point(list);
    const { y: top, height } = (await this.console.value(`await ${locatorOf(list)}.boundingBox()`)) as Box;
    for (let turns = 0; turns < MAX_TURNS; turns++) {
      const exists = await this.console.value(`await ${locatorOf(item)}.count()`);
      const y = exists ? (await this.find(item)).y : Infinity;
      if (y > top && y < top + height - 10) return;
      await this.turnWheel(exists ? Math.sign(y - top) : notches);
    }
    assert.fail(`the wheel does not bring ${item} into view`);
  }

  /** The place of a word in `what`. `along` is 0 for its start and 1 for its end. */
  async word(what: string, word: string, along = 0.5): Promise<Place> {
    const look = `await ${locatorOf(what)}.evaluate(${WORD_BOX}, ${JSON.stringify(word)})`;
    const { x, y, width, height } = (await this.console.value(look)) as Box;
    return [what, { x: x + width * along, y: y + height / 2 }];
  }

  /** Waits until the page has loaded an address that matches. */
  async arriveAt(address: RegExp): Promise<void> {
    await this.console.run(`await page.waitForURL(${address})`);
  }

  /** Waits until there are that many tabs, and looks at the last. */
  async followTabs(count: number): Promise<void> {
    await eventually(`${count} tabs`, () => this.latest<{ tabs: unknown[] }>('view')?.tabs.length === count);
    await this.switchTo(count - 1);
    await this.console.run('await page.waitForLoadState()');
  }

  async turnWheel(notches: number): Promise<void> {
    for (let notch = 0; notch < Math.abs(notches); notch++)
      await this.send('wheel', { deltaX: 0, deltaY: Math.sign(notches) * NOTCH });
    await sleep(GLANCE_MS);
  }
}
