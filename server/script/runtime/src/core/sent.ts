// The host reads more loosely than it writes, and the generated types say only how it writes.
import type { JsonValue, StorageState } from '../generated';

/** Fields that are `#[serde(default)]` in the driver's options. */
type Defaulted =
  | ('button' | 'force' | 'noWaitAfter' | 'trial' | 'fullPage' | 'omitBackground' | 'mode' | 'boxes')
  | ('withoutCookies' | 'httpOnly' | 'secure')
  | ('displayHeaderFooter' | 'headerTemplate' | 'footerTemplate' | 'margin' | 'landscape' | 'outline' | 'pageRanges')
  | ('preferCSSPageSize' | 'printBackground' | 'tagged');

type Omissible<T> = { [Key in keyof T]-?: Key extends Defaulted ? Key : null extends T[Key] ? Key : never }[keyof T];
type Fields<T> = { [Key in keyof T]: Sent<T[Key]> };

/** `T` as it may be sent: JSON is any value, and a field that has a default or may be null can be left out. */
export type Sent<T> = JsonValue extends T
  ? unknown
  : T extends StorageState
    ? object // It is the user's own, and the host checks it.
    : T extends Uint8Array
      ? T
      : T extends (infer Item)[]
        ? Sent<Item>[]
        : T extends object
          ? Fields<Omit<T, Omissible<T>> & Partial<Pick<T, Omissible<T>>>>
          : T;
