// What the shop sells.
import { type Html, html } from './dom';

export interface Product {
  id: string;
  name: string;
  blurb: string;
  price: number;
  backdrop: string;
  soldOut?: boolean;
}

export const products: Product[] = [
  { id: 'top-hat', name: 'Top hat', blurb: 'Rabbit not included.', price: 48, backdrop: '#f7e3df' },
  { id: 'ghost-light', name: 'Ghost light', blurb: 'Keeps an empty stage company.', price: 85, backdrop: '#dfe5f5' },
  { id: 'paper-crown', name: 'Paper crown', blurb: 'Lies easy on the head.', price: 12, backdrop: '#fbf0d2' },
  { id: 'velvet-mask', name: 'Velvet mask', blurb: 'Fools a spouse for three acts.', price: 29, backdrop: '#ebe2f6' },
  { id: 'magic-wand', name: 'Magic wand', blurb: 'Works on the second try.', price: 18, backdrop: '#d9ecee' },
  { id: 'poison-bottle', name: 'Poison bottle', blurb: 'Filled with mint cordial.', price: 15, backdrop: '#dcefdf' },
  { id: 'rubber-dagger', name: 'Rubber dagger', blurb: 'The one you see before you.', price: 22, backdrop: '#f3e8dc' },
  {
    id: 'thunder-drum',
    name: 'Thunder drum',
    blurb: 'A storm, on cue.',
    price: 64,
    backdrop: '#e4e6ec',
    soldOut: true,
  },
];

export function picture({ id, backdrop }: Product): Html {
  return html`<svg class="art" style="background: ${backdrop}" aria-hidden="true">
    <use href="/props.svg#${id}" />
  </svg>`;
}

export function dollars(amount: number): string {
  return `$${amount.toFixed(2)}`;
}
