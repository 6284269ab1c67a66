// The part of `crypto` that tests use, to make unique names. It draws on `Math.random`, so it is not for secrets.
import { explainMisses } from '../core/api-object';

function randomUUID(): string {
  return 'xxxxxxxx-xxxx-4xxx-vxxx-xxxxxxxxxxxx'.replace(/[xv]/g, place => {
    const digit = Math.floor(Math.random() * 16);
    return (place === 'v' ? 8 + (digit % 4) : digit).toString(16);
  });
}

export const crypto = { randomUUID };

explainMisses(crypto, 'crypto');
