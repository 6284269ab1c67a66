// The types of operations and their handlers, by the operation's name.
import type { Op } from '../generated';
import type { Attempt } from '../request/outcome';
import type { Target } from '../request/target';

export type OpName = Op['name'];
export type OpNamed<Name extends OpName> = { [Each in Op as Each['name']]: Each }[Name];

export type Handler<Name extends OpName> = (target: Target, op: OpNamed<Name>) => Attempt;
export type Handlers = { [Name in OpName]: Handler<Name> };
