// Checkout: a delivery form, a payment form in an iframe, and a confirm() before the order is placed.
import { find, html, onSubmit, render } from '../dom';
import { dollars } from '../products';
import type { Route } from '../router';
import { cartLines, cartTotal, update } from '../store';
import { emptyCart } from './cart';

export const checkout: Route = {
  title: 'Checkout',
  show(main) {
    if (cartLines().length === 0) return render(main, emptyCart);
    const total = dollars(cartTotal());
    render(
      main,
      html`<h1>Checkout</h1>
        <form class="columns">
          <div class="card">
            <h2>Delivery</h2>
            <label>Full name <input name="name" required autocomplete="off" /></label>
            <label>Address <input name="address" autocomplete="off" placeholder="Leave empty to collect" /></label>
            <label class="inline"><input type="checkbox" name="gift" /> Gift wrap</label>
          </div>
          <div class="card">
            <h2>Payment</h2>
            <iframe title="Payment" src="/payment.html"></iframe>
            <div class="row">
              <p class="total">Total <strong data-testid="total">${total}</strong></p>
              <button class="primary">Place order</button>
            </div>
          </div>
        </form>`,
    );

    onSubmit(main, fields => {
      const payment = find<HTMLIFrameElement>(main, 'iframe').contentDocument?.querySelector('form');
      if (!payment?.reportValidity() || !confirm(`Place this order for ${total}?`)) return;
      update({ quantities: {}, discounted: false });
      render(
        main,
        html`<div class="card narrow">
          <h1>Order placed</h1>
          <p role="status">
            Thank you, ${String(fields.get('name'))}. Your props are
            ${fields.has('gift') ? 'being wrapped' : 'on their way'}.
          </p>
          <a class="button primary" href="/">Keep shopping</a>
        </div>`,
      );
    });
  },
};
