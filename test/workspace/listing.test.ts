import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { FolderSource } from '../../src/workspace/folder-source.ts';
import { folder, git, repository, write } from '../support/folders.ts';

const list = (root) => new FolderSource(root).list({});
const listed = async (root) => (await list(root)).documents.map(({ path }) => path).sort();
const reasons = async (root) =>
  Object.fromEntries((await list(root)).excluded.map(({ path, reason }) => [path, reason]));
const listedByGit = (root) =>
  git(root, 'ls-files', '-zco', '--exclude-standard').split('\0').filter(Boolean).sort();
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));

describe('listing a folder', () => {
  it('lists what git lists, for any nested ignore rules', async () => {
    const paths = [
      'a.txt',
      'b.log',
      'out/a.txt',
      'out/b.log',
      'src/a.txt',
      'src/b.log',
      'src/out/a.txt',
      'src/[id]/b.log',
      'src/[id]/out/a.txt',
    ];
    const pattern = fc.constantFrom(
      '*.log',
      'out',
      'out/',
      '/out',
      'out/*',
      '**/a.txt',
      'src/out',
      '/*',
      '*/',
      'a.txt ',
      '# a.txt',
      'src/**',
    );
    const rules = fc
      .array(fc.tuple(fc.constantFrom('', '', '!'), pattern), { maxLength: 3 })
      .map((lines) => lines.map((line) => line.join('')).join('\n'));
    const root = repository(folder(empty(...paths)));
    const source = new FolderSource(root);
    await fc.assert(
      fc.asyncProperty(rules, rules, rules, rules, async (top, nested, deep, exclude) => {
        write(root, {
          '.gitignore': top,
          'src/.gitignore': nested,
          'src/[id]/.gitignore': deep,
          '.git/info/exclude': exclude,
        });
        assert.deepEqual((await source.list({})).documents.map(({ path }) => path).sort(), listedByGit(root));
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it('follows ignore files where there is no git, and names the rule', async () => {
    const root = folder({
      '.gitignore': '\uFEFFbin/\r\n*.log\r\n',
      ...empty('bin/app.txt', 'run.log', 'main.cs'),
    });
    assert.deepEqual(await listed(root), ['.gitignore', 'main.cs']);
    assert.deepEqual(await reasons(root), {
      'bin/': 'ignored by .gitignore (bin/)',
      'run.log': 'ignored by .gitignore (*.log)',
    });
  });

  it('keeps a tracked file that a rule would ignore', async () => {
    const root = repository(folder({ '.gitignore': 'Debug/', ...empty('Debug/Tracer.cs', 'Debug/out.txt') }));
    git(root, 'add', '--force', 'Debug/Tracer.cs');
    assert.deepEqual(await listed(root), ['.gitignore', 'Debug/Tracer.cs']);
  });

  it('applies the rules of a repository above the root, unless they ignore the root itself', async () => {
    const top = repository(
      folder({ '.gitignore': '*.log\nvendor/', ...empty('app/a.cs', 'app/a.log', 'vendor/b.cs') }),
    );
    assert.deepEqual(await listed(join(top, 'app')), ['a.cs']);
    assert.deepEqual(await listed(join(top, 'vendor')), ['b.cs']);
  });

  it("gives a nested repository its own rules, and not its parent's", async () => {
    const root = repository(
      folder({ '.gitignore': '*.log', 'lib/.gitignore': '*.tmp', ...empty('lib/a.log', 'lib/a.tmp') }),
    );
    repository(join(root, 'lib'));
    assert.deepEqual(await listed(root), ['.gitignore', 'lib/.gitignore', 'lib/a.log']);
  });

  it('brings back what the project includes, and leaves out what it excludes', async () => {
    const root = folder({
      '.gitignore': 'gen/\nobj/',
      '.nuvos/kindex.json':
        '{ "include": ["gen/api/", "*.g.cs"], /* why */ "exclude": ["gen/api/old.cs", "docs"], }',
      ...empty('gen/api/new.cs', 'gen/api/old.cs', 'gen/other.cs', 'obj/a.g.cs', 'b.g.cs', 'docs/a.md'),
    });
    assert.deepEqual(await listed(root), ['.gitignore', 'b.g.cs', 'gen/api/new.cs']);
    assert.equal((await reasons(root))['docs/'], 'excluded by .nuvos/kindex.json (docs)');
  });

  it('leaves out secrets, lock files, generated files and packages by name', async () => {
    const root = folder(
      empty(
        '.env',
        '.env.example',
        'id_rsa',
        'yarn.lock',
        'a.min.js',
        'Form.Designer.cs',
        'node_modules/a/index.js',
      ),
    );
    assert.deepEqual(await listed(root), ['.env.example']);
    assert.deepEqual(await reasons(root), {
      '.env': 'may hold secrets',
      id_rsa: 'may hold secrets',
      'yarn.lock': 'lock file',
      'a.min.js': 'minified',
      'Form.Designer.cs': 'generated',
      'node_modules/': 'installed packages',
    });
  });

  it('follows no link, and says where each leads', async () => {
    const root = folder(empty('src/a.cs'));
    symlinkSync(join(root, 'src'), join(root, 'alias'), 'junction');
    symlinkSync(root, join(root, 'src/loop'), 'junction');
    symlinkSync(folder(empty('private.txt')), join(root, 'outside'), 'junction');
    assert.deepEqual(await listed(root), ['src/a.cs']);
    assert.deepEqual(await reasons(root), {
      alias: 'a symbolic link to src; links are not followed',
      'src/loop': 'a symbolic link to the root; links are not followed',
      outside: 'a symbolic link that leads outside the root',
    });
  });

  it('works under a folder with a dot, spaces and accents', async () => {
    assert.deepEqual(await listed(folder(empty('é b.cs'), '.hidden/my café')), ['é b.cs']);
  });
});
