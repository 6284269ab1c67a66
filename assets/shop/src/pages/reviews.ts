// Reviews: a list that is slow on purpose, beside the shadow-DOM rating widget.
import { find, type Html, html, render } from '../dom';
import type { Route } from '../router';

const LOAD_TIME_MS = 1500;

const REVIEWS = [
  { author: 'Prospero', stars: 5, text: 'The wand outlasted my last one, which I broke on purpose.' },
  { author: 'Lady Macbeth', stars: 4, text: 'Excellent dagger. Please stock a stain remover.' },
  { author: 'Juliet', stars: 3, text: 'The bottle should come with clearer instructions.' },
  { author: 'King Lear', stars: 5, text: 'The crown tears neatly into three.' },
];

export const reviews: Route = {
  title: 'Reviews',
  show(main) {
    render(
      main,
      html`<h1>Reviews</h1>
        <div class="columns">
          <div id="reviews"><p class="card hint" role="status">Loading reviews…</p></div>
          <div class="card">
            <h2>How did we do?</h2>
            <star-rating></star-rating>
            <p class="hint">These stars are in a shadow root.</p>
          </div>
        </div>`,
    );
    const list = html`<ul class="reviews" aria-label="Reviews">
      ${REVIEWS.map(item)}
    </ul>`;
    setTimeout(() => render(find(main, '#reviews'), list), LOAD_TIME_MS);
  },
};

function item({ author, stars, text }: (typeof REVIEWS)[number]): Html {
  return html`<li class="card">
    <div class="row">
      <h2>${author}</h2>
      <span class="stars" role="img" aria-label="${stars} out of 5">${'★'.repeat(stars).padEnd(5, '☆')}</span>
    </div>
    <p>${text}</p>
  </li>`;
}
