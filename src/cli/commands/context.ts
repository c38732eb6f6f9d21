import { CONTEXT_TOKENS } from '../../contract/api/context.ts';
import { parseSubKind } from '../../contract/sub-kinds.ts';
import { type CommonFlags, list, projectCommand, wholeNumber } from '../options.ts';
import { plain, printResult } from '../output.ts';
import { pathIn, withProject } from '../session.ts';

interface Flags extends CommonFlags {
  maxTokens: number;
  lang?: string[];
  subkind?: string[];
  path?: string;
}

const { least, most, usual } = CONTEXT_TOKENS;

export const contextCommand = projectCommand(
  'context',
  'Gather the code that a task needs, within a token budget',
)
  .argument('<task...>', 'what is to be done or found out')
  .option('--max-tokens <n>', 'the budget', wholeNumber(least, most), usual)
  .option('--lang <language>', 'only this language', list)
  .option('--subkind <kind>', 'only files of this SubKind', list)
  .option('--path <prefix>', 'only paths that start like this')
  .addHelpText('after', '\n--connection names whose files to search. "*" is the whole team.')
  .action(async (words: string[], flags: Flags) => {
    const { gatherContext } = await import('../../tools/index.ts');
    await withProject({ ...flags, connection: undefined }, async (project) => {
      const context = await gatherContext(project, {
        task: words.join(' '),
        max_tokens: flags.maxTokens,
        languages: flags.lang,
        sub_kinds: flags.subkind?.map(parseSubKind),
        path: flags.path === undefined ? undefined : pathIn(project, flags, flags.path),
        connection: flags.connection,
      });
      await printResult(flags.json, context, ({ text }) => plain(text));
    });
  });
