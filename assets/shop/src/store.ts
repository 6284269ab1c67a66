// The shopper's login and cart. They live in localStorage, so that tabs share them and storage state captures them.
import { type Product, products } from './products';

interface State {
  user?: string;
  quantities: Record<string, number>;
  discounted?: boolean;
}

const KEY = 'prop-shop';
const DISCOUNT = 0.1;
export const CHANGED = 'shop-changed';

export function state(): State {
  const empty = { quantities: {} };
  try {
    return { ...empty, ...(JSON.parse(localStorage.getItem(KEY) ?? '{}') as Partial<State>) };
  } catch {
    return empty;
  }
}

export function update(change: Partial<State>): void {
  localStorage.setItem(KEY, JSON.stringify({ ...state(), ...change }));
  dispatchEvent(new Event(CHANGED));
}

export function changeQuantity(id: string, change: (quantity: number) => number): void {
  const { quantities } = state();
  update({ quantities: { ...quantities, [id]: change(quantities[id] ?? 0) } });
}

export function cartLines(): { product: Product; quantity: number }[] {
  const { quantities } = state();
  return products
    .map(product => ({ product, quantity: quantities[product.id] ?? 0 }))
    .filter(line => line.quantity > 0);
}

export function cartTotal(): number {
  const sum = cartLines().reduce((total, { product, quantity }) => total + product.price * quantity, 0);
  return state().discounted ? sum * (1 - DISCOUNT) : sum;
}
