import { readdir, readFile, writeFile } from 'node:fs/promises';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(?:licen[cs]e|notice|copying|third.?party)/i;

/** Writes the licence of each library that one of `files` belongs to. */
export async function writeNotices(files) {
  const folders = new Set(
    files.flatMap((file) => PACKAGE_FOLDER.exec(file.replace(/^\(disabled\):/, '')) ?? []),
  );
  const notices = new Set(await Promise.all([...folders].map(noticeOf)));
  const heading =
    '# Third-party notices\n\nKindex bundles the libraries below. Those of its grammars are in grammars/NOTICE.md.\n';
  await writeFile('dist/THIRD-PARTY-NOTICES.md', [heading, ...[...notices].sort()].join('\n'));
}

async function noticeOf(folder) {
  const { name, version, license, repository } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  const legal = (await readdir(folder, { withFileTypes: true })).filter(
    (entry) => entry.isFile() && LEGAL_FILE.test(entry.name),
  );
  const texts = await Promise.all(legal.map((entry) => readFile(`${folder}/${entry.name}`, 'utf8')));
  const origin = `Licence: ${license ?? 'as below'}. Source: ${repository?.url ?? repository ?? `the npm package ${name}`}`;
  return [`## ${name} ${version}`, origin, ...texts.map((text) => text.trim())].join('\n\n') + '\n';
}
