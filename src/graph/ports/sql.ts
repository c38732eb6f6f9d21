const NAME = String.raw`((?:[\w"\x60[\]]{1,128}\.){0,2}[\w"\x60[\]]{1,128})`;
const WRITES = new RegExp(
  String.raw`\b(?:(?:insert(?:\s+or\s+\w+)?|merge|replace)\s+into|(?<!\b(?:for|do|key)\s)update|delete\s+from|truncate\s+table)\s+${NAME}`,
  'gi',
);
const READS = new RegExp(String.raw`\b(?:(?<!delete\s{1,9})from|join(?:\s+fetch)?)\s+${NAME}(?![\w(])`, 'gi');
const ALIASES = new RegExp(
  String.raw`\b(?:from|join(?:\s+fetch)?)\s+[\w.]{1,256}\s+(?:as\s+)?(?!(?:join|left|right|inner|where)\b)(\w{1,128})`,
  'gi',
);
const COMMON_TABLES = /(\w{1,128})\s+as\s*\(/gi;

/** The tables that a statement names. It reads only the words around them, since dialects differ in the rest. */
export function tablesIn(text: string): { table: string; access: 'read' | 'write' }[] {
  const sql = text.replace(/^[ \t]*--.*/gm, '');
  if (!/^\W*(?:select|insert|update|delete|merge|replace|with|truncate|(?:\w+\s+){0,2}join)\b/i.test(sql))
    return [];
  const temporary = new Set(Array.from(sql.matchAll(COMMON_TABLES), ([, name]) => name));
  const find = (pattern: RegExp, access: 'read' | 'write') =>
    Array.from(sql.matchAll(pattern), ([, name = '']) => ({ table: name.replace(/["`[\]]/g, ''), access }));
  // JPQL joins a relation of an alias, as in `join fetch o.lines`, which is the name of no table.
  const aliases = new Set(Array.from(sql.matchAll(ALIASES), ([, name]) => name));
  const isRelation = (table: string) => table.includes('.') && aliases.has(table.split('.')[0]);
  return [...find(WRITES, 'write'), ...find(READS, 'read')].filter(
    ({ table }) => !temporary.has(table) && !isRelation(table),
  );
}
