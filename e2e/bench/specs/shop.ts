// A page object for the demo shop, and the fixture that gives it.
import { test as base, type Locator, type Page } from '@playwright/test';

export class Shop {
  readonly cartCount: Locator;
  readonly total: Locator;

  constructor(private readonly page: Page) {
    this.cartCount = page.getByTestId('cart-count');
    this.total = page.getByTestId('total');
  }

  product(name: string): Locator {
    return this.page.getByRole('article', { name });
  }

  async add(...names: string[]): Promise<void> {
    for (const name of names) await this.product(name).getByRole('button', { name: 'Add to cart' }).click();
  }

  async follow(link: string): Promise<void> {
    await this.page.getByRole('link', { name: link }).click();
  }

  async logIn(user: string, password: string): Promise<void> {
    await this.follow('Log in');
    await this.page.getByLabel('Username').fill(user);
    await this.page.getByLabel('Password').fill(password);
    await this.page.getByRole('button', { name: 'Sign in' }).click();
  }

  async fillInOrder(name: string, card: string): Promise<void> {
    await this.page.getByLabel('Full name').fill(name);
    await this.page.getByLabel('Address').fill('1 Bankside');
    const payment = this.page.getByTitle('Payment').contentFrame();
    await payment.getByLabel('Card number').fill(card);
    await payment.getByLabel('Expiry').fill('12/30');
  }
}

export const test = base.extend<{ shop: Shop }>({
  shop: async ({ page }, use) => {
    await page.goto('/');
    await use(new Shop(page));
  },
});
