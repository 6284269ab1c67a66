// Loads Jest's matchers on first use, so that a session which needs none pays nothing for them.
import { ApiObject } from '../core/api-object';
import { native } from '../core/native';
import { Buffer } from '../globals/buffer';
import type { setUp } from './jest';

/** As they were before any snippet could declare its own. `scripts/bundle.js` defines it. */
declare const BUILT_INS: object;

type Jest = ReturnType<typeof setUp>;
/** The bundle sees only the global object that it is given, and keeps its state there. */
type Bundle = (globals: object) => { setUp: typeof setUp };

let loaded: Jest | undefined;

export function jest(): Jest {
  if (!loaded) {
    const bundle = native.loadJest() as Bundle;
    loaded = bundle({ ...BUILT_INS, Buffer, process: { cwd: () => '' } }).setUp(ApiObject.prototype);
  }
  return loaded;
}
