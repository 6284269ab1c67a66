// `serviceWorkers: 'block'`. The warning is Playwright's, since tests that fail on warnings let this one through.
export default function blockServiceWorkers(): void {
  try {
    navigator.serviceWorker.register = async () => {
      console.warn('Service Worker registration blocked by Playwright');
      return undefined as never;
    };
  } catch {
    // An insecure or a sandboxed document can have none.
  }
}
