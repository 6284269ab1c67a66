// The seed, and where a run keeps what it makes.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';

export const AUTH_FILE = '.state/auth.json';
export const DATABASE_FILE = '.state/notes.json';

export interface Seed {
  user: string;
  notes: string[];
}

export const readSeed = (): Seed => parse(readFileSync('data/seed.yaml', 'utf8'));
