import { KindexError } from '../../contract/errors.ts';
import type { LinkedFile, LinkedIndex } from '../../contract/links.ts';
import type { Access } from './access.ts';

/** Runs `read` on one fresh snapshot of the facts and links. */
export async function withLinkedIndex<Result>(
  access: Access,
  read: (index: LinkedIndex) => Result,
): Promise<Result> {
  const problem = await access.indexer().freshen();
  if (problem) throw new KindexError('failure', problem);
  const { index } = access.stores();
  const file = (path: string): LinkedFile | undefined => {
    const row = index.file(path);
    const links = row && index.links(row);
    return row && links && { ...index.outlined(row), links };
  };
  return index.database.read(() =>
    read({
      find: remembering((key) => index.facts.find(key)),
      keys: (prefix) => index.facts.keys(prefix),
      file: remembering(file),
    }),
  );
}

function remembering<Value>(load: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, { value: Value }>();
  return (key) => {
    const entry = known.get(key) ?? { value: load(key) };
    known.set(key, entry);
    return entry.value;
  };
}
