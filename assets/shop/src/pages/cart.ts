// The cart: a table of lines, and a discount code asked for with prompt().
import { find, type Html, html, render } from '../dom';
import { dollars, picture } from '../products';
import type { Route } from '../router';
import { cartLines, cartTotal, changeQuantity, state, update } from '../store';

const DISCOUNT_CODE = 'ENCORE';

export const emptyCart = html`<div class="card narrow">
  <h1>Your cart is empty</h1>
  <a class="button primary" href="/">Browse the props</a>
</div>`;

export const cart: Route = { title: 'Cart', show: showCart };

function showCart(main: HTMLElement): void {
  if (cartLines().length === 0) return render(main, emptyCart);
  render(
    main,
    html`<h1>Your cart</h1>
      <div class="card">
        <table aria-label="Cart">
          <thead>
            <tr>
              <th>Prop</th>
              <th>Quantity</th>
              <th>Price</th>
              <td></td>
            </tr>
          </thead>
          <tbody>
            ${rows()}
          </tbody>
        </table>
        <div class="row">
          <button id="discount">Add a discount code</button>
          <p class="hint" role="status">${state().discounted ? 'Discount applied' : ''}</p>
          <p class="total">Total <strong data-testid="total">${dollars(cartTotal())}</strong></p>
          <a class="button primary" href="/checkout">Checkout</a>
        </div>
      </div>`,
  );

  find(main, 'tbody').addEventListener('click', ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    changeQuantity(target.value, () => 0);
    showCart(main);
  });
  find(main, '#discount').addEventListener('click', () => {
    const code = prompt(`Enter your discount code (try ${DISCOUNT_CODE})`);
    if (code === null) return;
    if (code.trim().toUpperCase() === DISCOUNT_CODE) {
      update({ discounted: true });
      showCart(main);
    } else {
      alert('That code is not valid.');
    }
  });
}

function rows(): Html[] {
  return cartLines().map(
    ({ product, quantity }) =>
      html`<tr>
        <th scope="row"><span class="item">${picture(product)}${product.name}</span></th>
        <td>${quantity}</td>
        <td>${dollars(product.price * quantity)}</td>
        <td><button value="${product.id}">Remove</button></td>
      </tr>`,
  );
}
