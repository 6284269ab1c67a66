// Runs a script's main function and exits with its status.
import { messageOf } from './engine';

/** The status is 2 if `main` throws. Leaving through process.exit lets the exit hooks end servers and browsers. */
export async function runMain(main: () => Promise<number>): Promise<void> {
  process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));
  const status = await main().catch((error: unknown) => {
    console.error(messageOf(error));
    return 2;
  });
  process.stdout.write('', () => process.exit(status));
}
