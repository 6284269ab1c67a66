// <star-rating>: a widget whose controls are inside a shadow root.
import { find, html, render } from './dom';

const STARS = [1, 2, 3, 4, 5];

export class StarRating extends HTMLElement {
  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    render(
      root,
      html`<style>
          button {
            padding: 0 2px;
            border: 0;
            background: none;
            color: #968b80;
            font-size: 34px;
            cursor: pointer;
          }
          button.lit {
            color: #c98500;
          }
          p {
            margin: 0;
            color: var(--muted);
          }
        </style>
        <div role="group" aria-label="Your rating">
          ${STARS.map(count => html`<button aria-label="${count} ${count === 1 ? 'star' : 'stars'}">★</button>`)}
        </div>
        <p role="status">Not rated yet</p>`,
    );

    const buttons = [...root.querySelectorAll('button')];
    buttons.forEach((button, chosen) =>
      button.addEventListener('click', () => {
        buttons.forEach((star, index) => star.classList.toggle('lit', index <= chosen));
        find(root, 'p').textContent = `You rated us ${chosen + 1} out of ${STARS.length}`;
      }),
    );
  }
}
