// Picks one operation's type out of the contract.
import type { Op } from '../contract';

export type OpNamed<Name extends Op['name']> = Extract<Op, { name: Name }>;
