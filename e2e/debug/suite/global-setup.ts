// Seeds the database, and tells the workers who logs in.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { DATABASE_FILE, readSeed } from './state';

export default async function seed(): Promise<void> {
  const { user, notes } = readSeed();
  await mkdir(dirname(DATABASE_FILE), { recursive: true });
  await writeFile(DATABASE_FILE, JSON.stringify(notes));
  process.env.SEEDED_USER = user;
}
