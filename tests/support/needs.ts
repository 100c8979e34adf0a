import process from "node:process";

/**
 * Options for a test that needs something which may not be installed. Without it the test is skipped, with
 * word of how to get it. In CI, where all is installed, it runs regardless and so fails.
 */
export function needs(isPresent: boolean, howToGetIt: string): { ignore: boolean } {
  const ignore = !isPresent && !process.env.CI;
  if (ignore) console.warn(`Skipping some tests: ${howToGetIt}`);
  return { ignore };
}

/** Whether a command runs and succeeds. */
export function succeeds(command: string, ...args: string[]): boolean {
  try {
    return new Deno.Command(command, { args }).outputSync().success;
  } catch {
    return false;
  }
}
