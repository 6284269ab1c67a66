// Hands the page the answer to its call of an exposed function.
import { pendingCalls } from './shared/callbacks';

export default function settleCall({ call, failed, value }: { call: string; failed: boolean; value: unknown }): void {
  const pending = pendingCalls();
  pending[call]?.[failed ? 'reject' : 'resolve'](value);
  Reflect.deleteProperty(pending, call);
}
