import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { KindexError } from '../../src/contract/errors.ts';
import { SUB_KINDS } from '../../src/contract/sub-kinds.ts';
import { copyOf, sample, write } from '../support/folders.ts';
import { comparable, exported, localIndex, projects } from '../support/projects.ts';

const resx = (value) => `<root><data name="Card_Title"><value>${value}</value></data></root>`;

/** Files whose versions change what other files' payloads say. */
const VERSIONS = {
  'Base.cs': [
    'namespace App; public abstract class AppBase : ManagerBase {}',
    'namespace App; [Authorize] [Route(Routes.Root)] public abstract class AppBase : ControllerBase {}',
    'namespace App; public abstract class AppBase : Cards {}',
  ],
  'Cards.cs': [
    'namespace App; public partial class Cards(ILoanManager loans) : AppBase, ICards { [HttpGet("cards")] public Card Get() { loans.GetOverdueLoansAsync(); return null; } }',
    'using Lending.Core.Interfaces; namespace App; public partial class Cards : AppBase, ILoanManager { public void Shuffle() {} }',
  ],
  'Cards.More.cs': [
    'namespace App; public partial class Cards : ICardRepo { [HttpPost] public void Add(Card card) {} }',
  ],
  'ICards.cs': [
    'namespace App; public interface ICards { Card Get(); }',
    'namespace App; public interface ICards : ICardManager {}',
  ],
  'Routes.cs': ['a', 'b'].map(
    (name) => `namespace App; public static class Routes { public const string Root = "api/${name}"; }`,
  ),
  'Card.cs': [
    'namespace App; [EntityDescription("Cards", Text.Names.Card_Title, "", "", EntityTypes.SimpleModel, typeof(Text))] public class Card { public string Name { get; set; } }',
    'namespace App.Models; public class Card { [Required] public Lending.Core.Models.Book Book { get; set; } }',
  ],
  'Text.resx': [resx('Card'), resx('Library card')],
  'web/format.ts': [
    'export function formatFee(fee: number) { return `${fee}`; }',
    'export const formatFee = (fee) => "free";',
  ],
  'web/format/index.ts': ['export function formatFee(cents: bigint): string { return ""; }'],
  'web/page.ts': [
    'import { formatFee } from "./format";\nimport { lendBook } from "./loans";\nexport function show() { lendBook("1", "2"); return formatFee(1); }',
  ],
  'web/Fee.vue': [
    '<template><p>fee</p></template>\n<script lang="ts">\nimport { formatFee } from "./format";\nfunction label() { return formatFee(2); }\n</script>',
  ],
  'tools/fees.py': ['def total(fees):\n    return 0\n', 'def total(fees: list) -> int:\n    return 1\n'],
  'tools/report.py': ['from .fees import total\n\ndef report():\n    return total([])\n'],
  'go/fees.go': [
    'package fees\n\nfunc Total() int { return 0 }\n',
    'package fees\n\nvar Total = func() int { return 1 }\n',
  ],
  'go/report.go': ['package fees\n\nfunc Report() int { return Total() }\n'],
  'jvm/Fee.java': [
    'package jvm; class Fee { void waive() {} }',
    'package jvm; interface Fee { Fee waive(); }',
  ],
  'jvm/Desk.kt': ['package jvm\n\nfun forgive(fee: Fee) = fee.waive().waive()\n'],
  'guide.md': [
    '# Fees\n\n```ts\nfunction fee() {}\n```\n',
    '# Fees\n\nNew.\n\n```py\ndef fee(): pass\n```\n\n```ts\nfunction fee() {}\n',
  ],
  '.gitignore': ['web/\n', 'Base.cs\n'],
  '.nuvos/kindex.json': ['{ "projectId": "lending", "orgId": "acme" }', '{ "exclude": ["**/Interfaces"] }'],
};

const PATHS = [
  ...Object.keys(VERSIONS).filter((path) => !path.startsWith('.')),
  'web/loans.ts',
  'src/Lending.Core/Interfaces/ILoanManager.cs',
  'src/Lending.Core/Managers/LoanManager.cs',
  'src/Lending.Core/Models/Book.cs',
  'src/Lending.Api/Controllers/LoansController.cs',
];
const QUERIES = ['card', 'late fee', 'LoanManager', 'formatFee', 'GET api/loans/overdue'];
const TRACED = ['Book', 'Card', 'Cards.Get', 'LoanManager', 'ILoanManager.GetOverdueLoansAsync', 'formatFee'];

const path = fc.constantFrom(...PATHS);
const version = fc.constantFrom(
  ...Object.entries(VERSIONS).flatMap(([path, texts]) => texts.map((text) => ({ path, text }))),
);
const change = fc.oneof(
  { weight: 4, arbitrary: fc.record({ write: version }) },
  { weight: 1, arbitrary: fc.record({ remove: path }) },
  { weight: 1, arbitrary: fc.record({ shift: path }) },
  { weight: 1, arbitrary: fc.record({ move: path, to: fc.constantFrom('Models', 'Repos', 'tests') }) },
  { weight: 1, arbitrary: fc.record({ override: path, as: fc.constantFrom(undefined, ...SUB_KINDS) }) },
);

async function apply(root, project, step) {
  const file = join(root, step.shift ?? step.move ?? '');
  if (step.write) write(root, { [step.write.path]: step.write.text });
  if (step.remove) write(root, { [step.remove]: null });
  if (step.shift && existsSync(file)) write(root, { [step.shift]: `\n\n${readFileSync(file, 'utf8')}` });
  if (step.move && existsSync(file)) {
    const target = join(root, step.to, step.move);
    mkdirSync(dirname(target), { recursive: true });
    renameSync(file, target);
  }
  if (step.override) {
    await project.index();
    if ((await project.files()).some(({ path }) => path === step.override))
      await project.override([step.override], step.as);
  }
}

/** A target may be gone or ambiguous, and both indexes must then say the same. */
function refusal(error) {
  if (error instanceof KindexError) return { refused: error.message };
  throw error;
}

async function edgesOf(project) {
  const edges = [];
  for await (const edge of project.exportGraph()) edges.push(edge);
  return edges;
}

async function observed(project) {
  await project.index();
  const rankings = [];
  for (const query of QUERIES)
    rankings.push((await project.search({ query })).results.map(({ id, score }) => [id, score]));
  const { flagged, excluded, sub_kinds, chunks } = await project.status();
  const endpoints = await project.endpoints();
  const traces = {};
  for (const target of [...endpoints.map(({ key }) => key), ...TRACED]) {
    traces[target] = await project.trace(target).catch(refusal);
  }
  assert.ok(
    Object.values(traces).some(({ children }) => children?.length > 0),
    'a trace leads somewhere',
  );
  return {
    payloads: comparable(await exported(project)),
    records: localIndex(project.root).map((record) => ({ ...record, LastIndexedUtc: '' })),
    graph: await edgesOf(project),
    rankings,
    endpoints,
    traces,
    flagged,
    excluded,
    sub_kinds,
    chunks,
  };
}

describe('convergence', function () {
  this.timeout(3_600_000);
  const open = projects();

  it('ends any run of edits, moves, deletions and overrides in the index, rankings, graph, endpoints and traces of a rebuild', async () => {
    const rounds = fc.array(fc.array(change, { minLength: 1, maxLength: 2 }), {
      minLength: 6,
      maxLength: 10,
    });
    await fc.assert(
      fc.asyncProperty(rounds, async (rounds) => {
        const root = sample();
        write(
          root,
          Object.fromEntries(
            PATHS.filter((path) => path in VERSIONS).map((path) => [path, VERSIONS[path][0]]),
          ),
        );
        const project = await open(root, { embedder: 'quick' });
        for (const steps of rounds) {
          await project.search({ query: 'card' });
          for (const step of steps) await apply(root, project, step);
          await project.index();
        }
        assert.deepEqual(
          await observed(project),
          await observed(await open(copyOf(root), { embedder: 'quick' })),
        );
      }),
      { seed: Number(process.env.SEED ?? 3), numRuns: Number(process.env.RUNS ?? 5), endOnFailure: true },
    );
  });

  it('links a large run in threads to what a few files at a time give', async () => {
    const files = Array.from({ length: 320 }, (_, index) => [
      `Part${index}.cs`,
      `interface IPart${index} { void Fit(); } class Entity${index} {}
      class Part${index}(IPart${(index * 7) % 320} next) : DbContext, IPart${(index + 160) % 320} {
        public DbSet<Entity${319 - index}> Set { get; }
        public void Fit() => next.Fit();
      }`,
    ]);
    const [whole, stepwise] = [sample(), sample()];
    write(whole, Object.fromEntries(files));
    const [atOnce, inSteps] = [await open(whole), await open(stepwise)];
    await atOnce.index();
    for (let start = 0; start < files.length; start += 40) {
      write(stepwise, Object.fromEntries(files.slice(start, start + 40)));
      await inSteps.index();
    }
    const described = async (project) =>
      (await exported(project)).map(({ SubKind, Text, Meta }) => [SubKind, Text, Meta]);
    assert.deepEqual(await edgesOf(atOnce), await edgesOf(inSteps));
    assert.deepEqual(await described(atOnce), await described(inSteps));
  });

  it('links by what another process has stored since, not by what it remembers', async () => {
    const root = sample();
    write(root, Object.fromEntries(['Cards.cs', 'Routes.cs'].map((path) => [path, VERSIONS[path][0]])));
    write(root, { 'Base.cs': VERSIONS['Base.cs'][1] });
    const [editor, other] = [await open(root), await open(root)];
    await editor.index();
    write(root, { 'Routes.cs': VERSIONS['Routes.cs'][1] });
    await other.index();
    write(root, { 'Cards.cs': `\n${VERSIONS['Cards.cs'][0]}` });
    await editor.index();
    assert.match(JSON.stringify(await editor.payloads('Cards.cs')), /GET \/api\/b\/cards/);
  });

  it('refreshes no other file for an edit inside a body, and the dependants for a change of contract', async () => {
    const root = sample();
    const project = await open(root);
    const manager = 'src/Lending.Core/Managers/LoanManager.cs';
    const refreshedBy = async (from, to) => {
      const before = new Set((await exported(project)).map(({ PointId }) => PointId));
      write(root, { [manager]: readFileSync(join(root, manager), 'utf8').replace(from, to) });
      await project.index();
      return [
        ...new Set(
          (await exported(project))
            .filter(({ PointId }) => !before.has(PointId))
            .map(({ RelativePath }) => RelativePath),
        ),
      ];
    };
    await project.index();
    assert.deepEqual(await refreshedBy('book.CopiesOnShelf--;', '\n\nbook.CopiesOnShelf -= 1;'), [manager]);
    const refreshed = await refreshedBy(' : ILoanManager', '');
    assert.ok(refreshed.includes('src/Lending.Core/Interfaces/ILoanManager.cs'));
    assert.ok(!refreshed.some((path) => path.includes('Book')));
  });
});
