import assert from 'node:assert/strict';
import { posix, win32 } from 'node:path';
import { FolderSource } from '../../src/workspace/folder-source.ts';
import { relativeToRoot } from '../../src/workspace/paths.ts';
import { folder, git, repository, write } from '../support/folders.ts';

const SAVES = {
  'with a byte-order mark': (text) => `\uFEFF${text}`,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'without a last newline': (text) => text.trimEnd(),
  'as UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'as big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};
const CONFIGURATION = {
  '.gitignore': '# Output\nrésumé.txt\n',
  '.nuvos/kindex.json': '// Ours\n{\n  "exclude": ["old/"],\n}\n',
  '.nuvos/overrides.json': '{ "overrides": {\n  "Café.cs": "Model", /* agreed */\n} }\n',
};

async function listed(root) {
  const { documents, overrides } = await new FolderSource(root).list({});
  return [documents.map(({ path }) => path), [...overrides]];
}

describe('configuration as people save it', () => {
  for (const [how, save] of Object.entries(SAVES)) {
    it(`means the same ${how}`, async () => {
      const saved = Object.entries(CONFIGURATION).map(([path, text]) => [path, save(text)]);
      const root = folder({ ...Object.fromEntries(saved), 'Café.cs': '', 'résumé.txt': '', 'old/a.cs': '' });
      assert.deepEqual(await listed(root), [['.gitignore', 'Café.cs'], [['Café.cs', 'Model']]]);
    });
  }

  it('takes an override typed with backslashes, from "./" or in lowercase', async () => {
    const overrides = { 'src\\A.cs': 'model', './src/B.cs': 'SERVICE' };
    const [, read] = await listed(folder({ '.nuvos/overrides.json': JSON.stringify({ overrides }) }));
    assert.deepEqual(read, [
      ['src/A.cs', 'Model'],
      ['src/B.cs', 'Service'],
    ]);
  });
});

describe('paths on other systems', () => {
  for (const [root, file, expected, platform] of [
    ['\\\\server\\share\\shop', '\\\\SERVER\\share\\shop\\src\\A.cs', 'src/A.cs', win32],
    ['\\\\server\\share\\shop', '\\\\other\\share\\shop\\A.cs', undefined, win32],
    ['C:\\', 'c:/src/A.cs', 'src/A.cs', win32],
    ['C:\\shop', 'C:\\shop-old\\A.cs', undefined, win32],
    ['C:\\shop', 'src\\..\\..\\A.cs', undefined, win32],
    ['C:\\shop', '\\Windows\\A.cs', undefined, win32],
    ['C:\\shop', '..config\\A.cs', '..config/A.cs', win32],
    ['/Volumes/My Disk/shop', '/Volumes/My Disk/shop/src/A.cs', 'src/A.cs', posix],
  ]) {
    it(`reads ${file} from ${root}`, () => assert.equal(relativeToRoot(root, file, platform), expected));
  }

  it('gives a name that macOS decomposed the Path and the override of the composed one', async function () {
    // There, both spellings open the file, and git gives it the composed one.
    if (process.platform === 'darwin') this.skip();
    const settings = { '.nuvos/overrides.json': '{ "overrides": { "Café.cs": "Model" } }' };
    for (const path of ['Café.cs', 'Café.cs'.normalize('NFD')]) {
      const { documents, overrides } = await new FolderSource(folder({ ...settings, [path]: '' })).list({});
      assert.deepEqual(
        [documents[0].canonical, overrides.get(documents[0].path)],
        ['/shop/café.cs', 'Model'],
      );
    }
  });

  it('matches ignore rules in any case where git does', async () => {
    const root = repository(folder());
    git(root, 'config', 'core.ignorecase', 'true');
    write(root, { '.gitignore': 'bin/\n', 'BIN/a.txt': '' });
    assert.deepEqual((await listed(root))[0], ['.gitignore']);
  });
});
