// The session's settings that the runtime itself needs.
import { onHost } from './host';

export const configuration = {
  baseURL: undefined as string | undefined,
  testIdAttribute: 'data-testid',
  browserVersion: '',
  isMobile: false,
  hasTouch: false,
  /** Makes `page.click(selector)` and its siblings strict. */
  strictSelectors: false,
};

onHost('configured', ({ baseURL, testIdAttribute, browserVersion, isMobile, hasTouch }) => {
  Object.assign(configuration, { baseURL: baseURL ?? undefined, testIdAttribute, browserVersion, isMobile, hasTouch });
});
