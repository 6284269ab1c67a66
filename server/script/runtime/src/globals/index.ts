// Installs the Node and web globals that pasted code uses and QuickJS lacks. It has `atob` and `btoa` itself.
import { AbortController, AbortSignal } from './abort';
import { Buffer } from './buffer';
import { crypto } from './crypto';
import { Blob, File, FormData } from './form-data';
import { installLocaleMethods } from './locale';
import { URLSearchParams } from './search-params';
import { structuredClone } from './structured-clone';
import { TextDecoder, TextEncoder } from './text-coding';
import { URL } from './url';

export function installGlobals(): void {
  installLocaleMethods();
  Object.defineProperty(globalThis, 'crypto', { value: crypto, writable: true, configurable: true });
  const globals = {
    AbortController,
    AbortSignal,
    Blob,
    Buffer,
    File,
    FormData,
    structuredClone,
    TextDecoder,
    TextEncoder,
    URL,
    URLSearchParams,
  };
  for (const [name, value] of Object.entries(globals)) {
    // The bundle is minified, and these names show in logs and in failed assertions.
    Object.defineProperty(value, 'name', { value: name });
    if (value.prototype && value !== Buffer && value !== structuredClone)
      Object.defineProperty(value.prototype, Symbol.toStringTag, { value: name, configurable: true });
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
}
