import { ToolfaceError } from "../core/errors.ts";
import { quote } from "../core/json.ts";
import { suggest } from "../core/text.ts";
import { VERSION } from "../core/version.ts";
import { build } from "./build.ts";
import { columns, type Command, runCommand, usageError } from "./command.ts";
import { serve } from "./serve.ts";

const COMMANDS = new Map<string, Command>([["serve", serve], ["build", build]]);

const HELP = `Toolface gives agent tools a face.

Usage: toolface COMMAND [options]

Commands:
${columns([...COMMANDS].map(([name, { summary }]) => [name, summary]))}

Run "toolface COMMAND --help" for a command's options, or "toolface --version".`;

/** Runs the command line, and returns its exit status: 1 for a failure, and 2 for wrong usage. */
export async function main([name, ...args]: string[]): Promise<number> {
  try {
    const command = COMMANDS.get(name);
    if (command) await runCommand(name, command, args);
    else if (name === "--version" || name === "-v") console.log(VERSION);
    else if (name === "help" && COMMANDS.has(args[0])) {
      return await main([args[0], "--help"]);
    } else if (name === "--help" || name === "-h" || name === "help") {
      console.log(HELP);
    } else if (name === undefined) {
      throw usageError(`Name a command.\n\n${HELP}`);
    } else {
      throw usageError(
        `Unknown command ${quote(name)}.${suggest(name, [...COMMANDS.keys()]) || ' See "toolface --help".'}`,
      );
    }
    return 0;
  } catch (error) {
    if (!(error instanceof ToolfaceError)) throw error;
    console.error(`error: ${error.message}`);
    return error.code === "usage" ? 2 : 1;
  }
}
