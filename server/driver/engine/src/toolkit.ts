// Adds the toolkit to the engine of this world, once.
import './main';
import { agent } from './agent';
import { inspect } from './inspect';
import { generateLocator } from './inspect/generator';
import { observe } from './observe';
import { record, recordFiles, recordSelect } from './recorder';
import { changes } from './recorder/changes';
import { slot } from './toolkit-slot';

const parts = { agent, changes, generateLocator, inspect, observe, record, recordFiles, recordSelect };

export type Toolkit = typeof parts;

slot.toolkit ??= parts;
