// The demo shop: a small single-page app with one of each thing that makes browser tests hard.
import { find, html, render } from './dom';
import { cart } from './pages/cart';
import { catalogue } from './pages/catalogue';
import { checkout } from './pages/checkout';
import { customOrder } from './pages/custom-order';
import { help, notFound } from './pages/help';
import { login } from './pages/login';
import { reviews } from './pages/reviews';
import { startRouter } from './router';
import { StarRating } from './star-rating';
import { cartLines, CHANGED, state, update } from './store';

function showMasthead(): void {
  const count = cartLines().reduce((sum, line) => sum + line.quantity, 0);
  find(document, '#cart-count').textContent = String(count);

  const { user } = state();
  const account = find(document, '#account');
  render(
    account,
    user
      ? html`<span data-testid="greeting">Hello, ${user}</span> <button>Log out</button>`
      : html`<a href="/login">Log in</a>`,
  );
  account.querySelector('button')?.addEventListener('click', () => update({ user: undefined }));
}

customElements.define('star-rating', StarRating);
addEventListener(CHANGED, showMasthead);
addEventListener('storage', showMasthead);
showMasthead();
startRouter(
  {
    '/': catalogue,
    '/cart': cart,
    '/checkout': checkout,
    '/custom': customOrder,
    '/help': help,
    '/login': login,
    '/reviews': reviews,
  },
  notFound,
);
