// Reads and writes this origin's part of a storage state, in Playwright's file format.
import { decodeStored, encodeStored, isPlainJson } from './shared/stored-value';

interface KeyPath {
  keyPath?: string;
  keyPathArray?: string[];
}
interface Store extends KeyPath {
  name: string;
  autoIncrement: boolean;
  /** `key` and `value`, or `keyEncoded` and `valueEncoded`. A store with a key path has no keys here. */
  records: Record<string, unknown>[];
  indexes: (KeyPath & { name: string; multiEntry: boolean; unique: boolean })[];
}
interface Database {
  name: string;
  version: number;
  stores: Store[];
}
interface OriginState {
  localStorage?: { name: string; value: string }[];
  indexedDB?: Database[];
}

type Request = { action: 'collect'; indexedDB: boolean } | { action: 'restore'; state: OriginState };

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    request.addEventListener('blocked', () => reject(new Error('An IndexedDB database is in use by an open page')));
  });
}

function describeKeyPath(keyPath: string | string[] | null): KeyPath {
  if (keyPath === null) return {};
  return typeof keyPath === 'string' ? { keyPath } : { keyPathArray: keyPath };
}

function toField(name: 'key' | 'value', value: unknown): Record<string, unknown> {
  return isPlainJson(value) ? { [name]: value } : { [`${name}Encoded`]: encodeStored(value) };
}

function fromField(record: Record<string, unknown>, name: 'key' | 'value'): unknown {
  return name in record ? record[name] : decodeStored(record[`${name}Encoded`]);
}

async function readStore(store: IDBObjectStore): Promise<Store> {
  const indexes = Array.from(store.indexNames, indexName => {
    const { name, multiEntry, unique, keyPath } = store.index(indexName);
    return { name, multiEntry, unique, ...describeKeyPath(keyPath) };
  });
  const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  const records = values.map((value, index) => ({
    ...(store.keyPath === null && toField('key', keys[index])),
    ...toField('value', value),
  }));
  return { name: store.name, autoIncrement: store.autoIncrement, records, indexes, ...describeKeyPath(store.keyPath) };
}

async function readDatabase(name: string): Promise<Database> {
  const database = await resultOf(indexedDB.open(name));
  try {
    const stores = Array.from(database.objectStoreNames, store =>
      readStore(database.transaction(store).objectStore(store)),
    );
    return { name, version: database.version, stores: await Promise.all(stores) };
  } finally {
    database.close();
  }
}

async function writeDatabase({ name, version, stores }: Database): Promise<void> {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const { name, autoIncrement, keyPath, keyPathArray, indexes, records } of stores) {
      const store = request.result.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
      for (const index of indexes) store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? '', index);
      for (const record of records) store.add(fromField(record, 'value'), fromField(record, 'key') as IDBValidKey);
    }
  };
  (await resultOf(request)).close();
}

async function databaseNames(): Promise<string[]> {
  return (await indexedDB.databases()).flatMap(({ name }) => name ?? []);
}

async function collect(withDatabases: boolean): Promise<OriginState> {
  const items = Array.from({ length: localStorage.length }, (_, index) => {
    const name = localStorage.key(index) ?? '';
    return { name, value: localStorage.getItem(name) ?? '' };
  });
  if (!withDatabases) return { localStorage: items };
  return { localStorage: items, indexedDB: await Promise.all((await databaseNames()).map(readDatabase)) };
}

async function restore(state: OriginState): Promise<null> {
  localStorage.clear();
  for (const { name, value } of state.localStorage ?? []) localStorage.setItem(name, value);
  await Promise.all((await databaseNames()).map(name => resultOf(indexedDB.deleteDatabase(name))));
  await Promise.all((state.indexedDB ?? []).map(writeDatabase));
  return null;
}

export default function storage(request: Request): Promise<OriginState | null> {
  return request.action === 'collect' ? collect(request.indexedDB) : restore(request.state);
}
