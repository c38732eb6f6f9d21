import { linkSettingsOf } from '../link-settings.ts';
import type { ParserPool } from './parser-pool.ts';
import type { Run } from './run.ts';

const MOST_CHUNKS = 80;

/** Parses and links a typical file for nothing, so that the first save waits for no grammar or code to be compiled. */
export async function warmUp({ index }: Run, parsers: ParserPool): Promise<void> {
  const row = index.typicalFile(MOST_CHUNKS);
  if (!row) return;
  const { path, text } = index.source(row);
  const [{ Linker }] = await Promise.all([
    import('./linker.ts'),
    import('./relink.ts'),
    parsers.prepare({ path, reading: { kind: 'text', text, hash: row.hash, language: row.language } }),
  ]);
  index.database.read(() => {
    // The file may have gone while it was parsed.
    const current = index.file(path);
    if (current) new Linker(index, linkSettingsOf(index), (key) => index.facts.find(key)).link(current);
  });
}
