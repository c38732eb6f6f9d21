import { Option } from 'commander';
import { type CommonFlags, projectCommand } from '../options.ts';
import { settingsOf } from '../settings.ts';

export const lspCommand = projectCommand('lsp', 'Run the language server on standard input and output')
  // Language clients add these two.
  .addOption(new Option('--stdio').hideHelp())
  .addOption(new Option('--clientProcessId <pid>').hideHelp())
  .action(async (flags: CommonFlags) => {
    const { startLanguageServer } = await import('../../lsp/index.ts');
    startLanguageServer(settingsOf(flags));
  });
