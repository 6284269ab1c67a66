// The pages that are only text: help, which opens in a new tab, and the page for an unknown address.
import { html, render } from '../dom';
import type { Route } from '../router';

export const help: Route = {
  title: 'Help',
  show: main =>
    render(
      main,
      html`<div class="card narrow">
        <h1>Help</h1>
        <details open>
          <summary>When will my order arrive?</summary>
          <p>Moments before the curtain rises.</p>
        </details>
        <details>
          <summary>Can I return a prop?</summary>
          <p>Yes, within 30 days of closing night.</p>
        </details>
        <details>
          <summary>Is there a discount?</summary>
          <p>Enter ENCORE in the cart for 10% off.</p>
        </details>
      </div>`,
    ),
};

export const notFound: Route = {
  title: 'Page not found',
  show: main =>
    render(
      main,
      html`<div class="card narrow">
        <h1>Page not found</h1>
        <a class="button primary" href="/">Browse the props</a>
      </div>`,
    ),
};
