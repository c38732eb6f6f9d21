import { cleanCommand } from './clean.ts';
import { exportCommand } from './export.ts';
import { indexCommand } from './index.ts';
import { lspCommand } from './lsp.ts';
import { searchCommand } from './search.ts';
import { statusCommand } from './status.ts';
import { subkindCommand } from './subkind.ts';

/** In the order of the help text. */
export const COMMANDS = [
  indexCommand,
  searchCommand,
  statusCommand,
  subkindCommand,
  exportCommand,
  cleanCommand,
  lspCommand,
];
