// The console as a person sees it: its parts by role and name, and the gestures that tests share.
import { expect, type Locator, type Page } from '@playwright/test';
import type { Box, Shop } from './shop';
import { TestTab } from './test-tab';

const PAGE_WIDTH = 1280;
/** How far, in the page's pixels, a drawing may be from what it marks. */
const TOLERANCE = 4;

export async function boxOf(locator: Locator): Promise<Box> {
  await expect(locator).toBeVisible();
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} has no box`);
  return box;
}

export const centreOf = ({ x, y, width, height }: Box) => ({ x: x + width / 2, y: y + height / 2 });

/** The box of something drawn over a picture of the page, in the page's own pixels. */
export async function boxInPage(drawing: Locator, picture: Locator): Promise<Box> {
  const [box, frame] = [await boxOf(drawing), await boxOf(picture)];
  const scale = PAGE_WIDTH / frame.width;
  const [x, y] = [(box.x - frame.x) * scale, (box.y - frame.y) * scale];
  return { x, y, width: box.width * scale, height: box.height * scale };
}

export function expectNear(actual: Partial<Box>, expected: Partial<Box>): void {
  for (const side of Object.keys(expected) as (keyof Box)[]) {
    expect(Math.abs(Number(actual[side]) - Number(expected[side])), side).toBeLessThan(TOLERANCE);
  }
}

export class ConsoleUi {
  readonly editor: Locator;
  readonly runButton: Locator;
  readonly stopButton: Locator;
  readonly toast: Locator;
  readonly result: Locator;
  readonly value: Locator;
  readonly error: Locator;
  readonly entries: Locator;
  readonly picture: Locator;
  readonly outlines: Locator;
  readonly address: Locator;
  readonly statusBar: Locator;
  readonly test: TestTab;

  constructor(
    readonly page: Page,
    readonly shop: Shop,
  ) {
    this.editor = page.getByRole('textbox', { name: 'Playwright code' });
    this.runButton = this.button('Run Code');
    this.stopButton = page.getByRole('region', { name: 'Console' }).getByRole('button', { name: 'Stop' });
    this.toast = page.getByRole('status', { name: 'Notifications' }).locator('.toast');
    this.result = page.getByRole('region', { name: 'Result' });
    this.value = this.result.locator('.result-value');
    this.error = page.getByRole('region', { name: 'Error' });
    this.entries = page.getByRole('log', { name: 'Call log' }).locator('.entry');
    this.picture = page.getByRole('img', { name: 'The live page' });
    this.outlines = page.getByRole('region', { name: 'Live view' }).locator('.outline');
    this.address = page.getByRole('textbox', { name: 'Address' });
    this.statusBar = page.getByRole('contentinfo');
    this.test = new TestTab(this);
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  tab(name: string): Locator {
    return this.page.getByRole('tab', { name, exact: true });
  }

  dialog(name: string): Locator {
    return this.page.getByRole('dialog', { name });
  }

  /** Fills a form of one line, and sends it with Enter. */
  async enter(label: string, text: string): Promise<void> {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press('Enter');
  }

  async open(): Promise<void> {
    await this.page.goto(this.shop.client.url);
    await expect(this.statusBar).toContainText('Browser: connected');
    await expect(this.picture).toBeVisible();
  }

  /** Replaces the editor's text through the clipboard. */
  async paste(code: string): Promise<void> {
    await this.page.evaluate(text => navigator.clipboard.writeText(text), code);
    await this.editor.press('ControlOrMeta+a');
    await this.editor.press('ControlOrMeta+v');
    await this.expectCode(code);
  }

  async start(code: string): Promise<void> {
    await this.paste(code);
    await this.editor.press('Enter');
  }

  /** Runs code, and waits for it to end. */
  async run(code: string): Promise<void> {
    await this.start(code);
    await this.finished();
  }

  /** The button turns to Stop within the key press that starts an entry. */
  async finished(): Promise<void> {
    await expect(this.runButton).toBeVisible();
  }

  async expectCode(code: string): Promise<void> {
    if (code === '') return expect(this.editor.getByText('Type Playwright code to execute')).toBeVisible();
    await expect.poll(() => this.editor.locator('.cm-line').allTextContents()).toEqual(code.split('\n'));
  }

  async expectCopied(text: string): Promise<void> {
    await expect.poll(() => this.page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  }

  /** Moves the pointer to where the live view shows the shop's element. */
  async pointAt(locator: string): Promise<void> {
    const { x, y } = centreOf(await this.shop.box(locator));
    const frame = await boxOf(this.picture);
    const scale = frame.width / PAGE_WIDTH;
    await this.page.mouse.move(frame.x + x * scale, frame.y + y * scale);
  }

  async clickOn(locator: string): Promise<void> {
    await this.pointAt(locator);
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  /** The live view has one outline, and it lies on the shop's element. */
  async expectOutlineOn(locator: string): Promise<void> {
    const element = await this.shop.box(locator);
    await expect(this.outlines).toHaveCount(1);
    await expect(async () => expectNear(await boxInPage(this.outlines, this.picture), element)).toPass({
      timeout: 15_000,
    });
  }
}
