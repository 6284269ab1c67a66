// Prints what a spec does, in lines that the differential test compares topic by topic.
/* eslint-disable no-empty-pattern -- Playwright reads the fixtures from the pattern. */

export function tracer(topic: string) {
  const log = (...values: unknown[]) => console.log(`TRACE ${topic} ${JSON.stringify(values)}`);
  const traced =
    (name: string) =>
    async ({}, use: (value: string) => Promise<void>) => {
      log('set up', name);
      await use(name);
      log('tear down', name);
    };
  return { log, traced };
}

export const never = () => new Promise(() => undefined);
