import assert from 'node:assert/strict';
import type { ProjectSettings } from '../../src/contract/settings/project.ts';
import type { Sources } from '../support/linking.ts';
import { link } from './linked.ts';

/** The classification of the first file. */
async function classified(sources: Sources, settings: ProjectSettings = {}) {
  const { linked } = await link(sources, settings);
  return linked.get(Object.keys(sources)[0])!.links.classification;
}

describe('the SubKind of a C# file', () => {
  const cases: [string, string, string][] = [
    ['DomainDescription', 'A.cs', '[DomainDescriptor] class A {}'],
    ['DomainDescription', 'A.cs', 'class A { static DomainDescription D => null; }'],
    ['Model', 'A.cs', '[EntityDescription] class A {}'],
    ['Model', 'Shop.Models/A.cs', 'class A {}'],
    ['Model', 'Models/A.cs', 'enum A {}'],
    ['Manager', 'A.cs', 'class A : IAManager {}'],
    ['Manager', 'A.cs', 'namespace Shop.Managers; class A {}'],
    ['Repository', 'A.cs', 'class A : DocumentDBRepoBase<B> {}'],
    ['Repository', 'A.cs', 'record A : IARepo {}'],
    ['Controller', 'A.cs', 'class A : Mvc.ControllerBase {}'],
    ['Service', 'Domain/A.cs', 'class A : IAService {}'],
    ['Interface', 'Managers/A.cs', 'interface IA {} delegate void D();'],
    ['Other', 'Domain/A.cs', 'class DeviceRepository {}'],
    ['Other', 'ViewModels/A.cs', 'class A {}'],
    ['Other', 'Services/A.cs', 'enum A {}'],
    ['Other', 'Shop.Tests/Controllers/A.cs', 'class A {}'],
    ['Other', 'Services/A.cs', 'class A { [Fact] void Works() {} }'],
    ['Other', 'Models/A.cs', ''],
  ];
  for (const [subKind, path, source] of cases) {
    it(`is ${subKind} for "${source}" in ${path}`, async () => {
      const classification = await classified({ [path]: source });
      assert.equal(classification.subKind, subKind);
      assert.equal(classification.flag, undefined);
    });
  }

  it("owes nothing to the folders above its project's own", async () => {
    const subKindIn = async (project: string, folder: string) =>
      (await classified({ [`${project}/${folder}/A.cs`]: 'class A {}', [`${project}/A.csproj`]: '' }))
        .subKind;
    assert.equal(await subKindIn('Services/Basket.API', 'Carts'), 'Other');
    assert.equal(await subKindIn('Services/Basket.API', 'Services'), 'Service');
    assert.equal(await subKindIn('src/Basket.Repos', 'Carts'), 'Repository');
  });

  it('follows base classes through other files, and says so', async () => {
    const { evidence } = await classified({
      'A.cs': 'using Core; class A : B {}',
      'B.cs': 'namespace Core; class B : EntityBase {}',
    });
    assert.deepEqual(evidence, [{ subKind: 'Model', reason: 'A derives from EntityBase' }]);
  });

  it('is Model for the entity of a DbSet, and not for a namesake', async () => {
    const { linked } = await link({
      'A.cs': 'namespace Db; class Order {}',
      'B.cs': 'namespace Views; class Order {}',
      'C.cs': 'namespace Db; class Shop : DbContext { public DbSet<Order> Orders { get; set; } }',
    });
    assert.deepEqual(linked.get('A.cs')!.links.classification.evidence, [
      { subKind: 'Model', reason: 'Order is stored in Shop.Orders' },
    ]);
    assert.equal(linked.get('B.cs')!.links.classification.subKind, 'Other');
  });

  it('pools the parts of a partial class within one project', async () => {
    const { linked } = await link({
      'a/a.csproj': '',
      'a/One.cs': 'partial class A {}',
      'a/Two.cs': 'partial class A : ManagerBase {}',
      'b/b.csproj': '',
      'b/One.cs': 'partial class A {}',
    });
    assert.deepEqual(
      [...linked.values()].map(({ links }) => links.classification.subKind),
      ['Manager', 'Manager', 'Other'],
    );
  });

  it('survives an inheritance cycle', async () => {
    const { subKind } = await classified({
      'A.cs': 'class A<T> : B<A<A<T>>> {}',
      'B.cs': 'class B<T> : A<B<T>>, IBService {}',
    });
    assert.equal(subKind, 'Service');
  });

  it("takes a project's own rules", async () => {
    const settings = {
      classification: {
        Manager: { baseClasses: ['*Use*Case'], attributes: ['WorkflowAttribute'] },
        Model: { folders: ['entities'] },
      },
    };
    assert.equal((await classified({ 'A.cs': 'class A : AsyncUseCase {}' }, settings)).subKind, 'Manager');
    assert.equal((await classified({ 'A.cs': '[Workflow] class A {}' }, settings)).subKind, 'Manager');
    assert.equal((await classified({ 'Entities/A.cs': 'class A {}' }, settings)).subKind, 'Model');
    assert.equal((await classified({ 'Entities/A.cs': 'class A : AsyncUseCase {}' })).subKind, 'Other');
  });

  describe('is flagged', () => {
    const flags: [string, string, string][] = [
      [
        'A.cs',
        'class A : IAService, IAManager {}',
        'Manager, since A implements IAManager; but A implements IAService, which suggests Service',
      ],
      [
        'Models/A.cs',
        'class A : IAService {}',
        'Service, since A implements IAService; but the file is in the folder Models, which suggests Model',
      ],
      [
        'Models/A.cs',
        'namespace X.Repos; class A {}',
        'Model, since the file is in the folder Models; but the file is in the namespace Repos, which suggests Repository',
      ],
    ];
    for (const [path, source, flag] of flags) {
      it(`for "${source}" in ${path}`, async () =>
        assert.equal((await classified({ [path]: source })).flag, flag));
    }

    it('not for a folder of lower priority', async () => {
      assert.equal((await classified({ 'Services/A.cs': 'class A : IAManager {}' })).flag, undefined);
    });

    it('no more once it has an override, which also decides its chunks', async () => {
      const { linked, chunks } = await link(
        { 'A.cs': 'class A : IAService, IAManager {}' },
        {},
        { 'A.cs': 'Repository' },
      );
      const { subKind, detected, flag } = linked.get('A.cs')!.links.classification;
      assert.deepEqual([subKind, detected, flag], ['Repository', 'Manager', undefined]);
      assert.deepEqual(
        chunks.map(({ labels }) => labels.ChunkFlavor),
        ['RepositoryOverview'],
      );
    });
  });
});

describe('the type that a name means', () => {
  const bases = {
    'x/M.cs': 'namespace M; class Base : ManagerBase {}',
    'y/E.cs': 'namespace E.Core; class Base : EntityBase {}',
  };
  const cases: [string, string, string, Sources?][] = [
    ['the imported one', 'using M; class A : Base {}', 'Manager'],
    [
      'the enclosing one before the imported one',
      'using M; namespace E.Core.Sub; class A : Base {}',
      'Model',
    ],
    ['a partly qualified one', 'namespace E; class A : Core.Base {}', 'Model'],
    ['an alias', 'using M; using Base = E.Core.Base; class A : Base {}', 'Model'],
    ['one of the same arity', 'using M; class A : Base<int> {}', 'Other'],
    ['none if two are imported', 'using M; using E.Core; class A : Base {}', 'Other'],
    ['none if it is not imported', 'class A : Base {}', 'Other'],
    [
      'one from a global using',
      'class A : Base {}',
      'Manager',
      { 'app/app.csproj': '', 'app/Properties/U.cs': 'global using M;' },
    ],
    [
      'one from a using in the project file',
      'class A : Base {}',
      'Manager',
      { 'app/app.csproj': '<Using Include="M" />' },
    ],
    [
      "none from another project's global using",
      'class A : Base {}',
      'Other',
      { 'app/app.csproj': '', 'x/x.csproj': '', 'x/U.cs': 'global using M;' },
    ],
    [
      'the one in a referenced project',
      'using M; class A : Base {}',
      'Manager',
      {
        'app/app.csproj': '<ProjectReference Include="..\\x\\x.csproj" />',
        'x/x.csproj': '',
        'z/z.csproj': '',
        'z/M.cs': 'namespace M; class Base {}',
      },
    ],
  ];
  for (const [name, source, subKind, others] of cases) {
    it(`is ${name}`, async () =>
      assert.equal((await classified({ 'app/A.cs': source, ...bases, ...others })).subKind, subKind));
  }
});
