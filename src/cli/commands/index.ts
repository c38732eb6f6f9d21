import { Option } from 'commander';
import type { IndexResult } from '../../contract/api/indexing.ts';
import { type CommonFlags, projectCommand } from '../options.ts';
import { counted, plain, printResult, printWarning } from '../output.ts';
import { untilStopped, withProject } from '../session.ts';

interface Flags extends CommonFlags {
  dryRun?: boolean;
  force?: boolean;
  watch?: boolean;
}

export const indexCommand = projectCommand('index', 'Bring the index up to date')
  .addOption(new Option('--dry-run', 'list what would change, and write nothing').conflicts('watch'))
  .option('--force', 'reindex every file; vectors still come from the cache')
  .option('--watch', 'keep the index fresh until interrupted')
  .option('--repo-url <url>', "the repository's URL (default: its origin remote)")
  .option('--project-id <id>', "the project's id (default: the repository's name)")
  .action((flags: Flags) => (flags.watch ? watch(flags) : indexOnce(flags)));

function indexOnce(flags: Flags): Promise<void> {
  return withProject(flags, async (project) => {
    await show(flags, await project.index({ dryRun: flags.dryRun, force: flags.force }));
  });
}

function watch(flags: Flags): Promise<void> {
  let first = !flags.force;
  const onIndexed = (result: IndexResult) => {
    if (first || result.indexed + result.deleted > 0) void show(flags, result);
    first = false;
  };
  return withProject(
    flags,
    async (project) => {
      // A broken setting should end the command, which a failure while watching does not.
      await project.index({ dryRun: true, paths: [] });
      if (flags.force) await show(flags, await project.index({ force: true }));
      project.watch();
      process.stderr.write(`Watching ${plain(project.root)}. Press Ctrl+C to stop.\n`);
      await untilStopped();
    },
    { onIndexed },
  );
}

function show(flags: Flags, result: IndexResult): Promise<void> {
  for (const { path, message } of result.errors) printWarning(`${path}: ${message}`);
  if (flags.dryRun) for (const warning of result.warnings) printWarning(warning);
  return printResult(flags.json, result, flags.dryRun ? describePlan : describeRun);
}

function describeRun(result: IndexResult): string {
  const { indexed, skipped, deleted, failed, embedded, chunks_total, duration_ms } = result;
  const parts = [
    indexed > 0 && `indexed ${counted(indexed, 'file')} in ${counted(chunks_total, 'chunk')}`,
    embedded > 0 && `embedded ${counted(embedded, 'text')}`,
    deleted > 0 && `removed ${counted(deleted, 'file')}`,
    failed > 0 && `could not read ${counted(failed, 'file')}`,
    skipped > 0 && `${counted(skipped, 'file')} unchanged`,
  ].filter(Boolean);
  if (parts.length === 0) return 'No file was indexed. "kindex status" lists what was left out, and why.';
  return `Done in ${(duration_ms / 1000).toFixed(1)} s: ${parts.join(', ')}.`;
}

function describePlan({ document_info, indexed, deleted, skipped }: IndexResult): string {
  const verbs = { indexed: 'index ', deleted: 'remove', failed: 'fail  ', skipped: 'skip  ' };
  const lines = document_info.map(({ status, path, chunks_removed }) => {
    return `${verbs[status]}  ${plain(path)}${chunks_removed > 0 ? `  (${counted(chunks_removed, 'stored chunk')})` : ''}`;
  });
  const summary = `Would index ${counted(indexed, 'file')} and remove ${deleted}; ${skipped} unchanged. Nothing was written.`;
  return [...lines, summary].join('\n');
}
