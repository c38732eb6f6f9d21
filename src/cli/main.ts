import { Command, CommanderError } from 'commander';
import { codeOf, KindexError, messageOf } from '../contract/errors.ts';
import { RELEASE } from '../contract/versions.ts';
import { COMMANDS } from './commands/all.ts';
import { printError } from './output.ts';

const EXIT = { done: 0, failed: 1, wrongUsage: 2 };

// A reader such as `head` may close the pipe when it has had enough.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
  process.exit(EXIT.done);
});

const program = new Command('kindex')
  .description('Code search that stays fresh on every save and knows your architecture.')
  .version(RELEASE)
  .exitOverride();
for (const command of COMMANDS) program.addCommand(command.copyInheritedSettings(program));

// Left to itself, the parser takes the desktop editor's Node for an Electron app, and the script for a command.
program.parseAsync(process.argv, { from: 'node' }).catch((error: unknown) => {
  process.exitCode = report(error);
});

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.wrongUsage;
  const expected = error instanceof KindexError || codeOf(error) !== undefined;
  printError(expected || !(error instanceof Error) ? messageOf(error) : String(error.stack));
  return error instanceof KindexError && error.kind === 'usage' ? EXIT.wrongUsage : EXIT.failed;
}
