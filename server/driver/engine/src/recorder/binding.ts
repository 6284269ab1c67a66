// The way from a document to the driver.
import type { Report } from '../generated';

/** A function of the isolated world. It takes one `Report` as JSON with well-formed strings. */
const REPORT_BINDING = '__footlightReport';

const wellFormed = (_key: string, value: unknown) => (typeof value === 'string' ? value.toWellFormed() : value);

/** Does nothing where the driver has put no binding. */
export function send(report: Report): void {
  (globalThis as { [REPORT_BINDING]?: (json: string) => void })[REPORT_BINDING]?.(JSON.stringify(report, wellFormed));
}
