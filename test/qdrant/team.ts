import assert from 'node:assert/strict';
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { openProject } from '../../src/engine/index.ts';
import { folder, git, repository, write } from '../support/folders.ts';
import { startGateway } from './gateway.ts';
import { startQdrantOrSkip } from './server.ts';

export const SHOP = {
  'src/billing/invoice.ts':
    'export function totalInvoice(lines) {\n  return lines.reduce(addAmounts, 0);\n}\n',
  'src/shipping/parcel.py': 'def weigh_parcel(parcel):\n    return parcel.grams / 1000\n',
  'src/IOrderManager.cs': 'public interface IOrderManager\n{\n    Task CancelOrder(string id);\n}\n',
  'docs/returns.md': '# Returns\n\nA parcel can be sent back within thirty days, with its invoice.\n',
};

/** Sets up the hooks of a suite in which checkouts share one store, a fresh one for each test. */
export function useTeam() {
  let qdrant;
  const opened = [];
  const team = {
    gateway: undefined,
    store: '',
    /** The chunks that the embedding service has been sent. */
    embedded: [] as string[],
    serviceUrl: '',

    /** A repository on disk, and its project. */
    async checkout(
      files = SHOP,
      { origin = 'https://example.com/acme/shop', root = '', inThread = true, ...chosen } = {},
    ) {
      root ||= repository(folder(), origin);
      write(root, files);
      const warnings = [];
      const settings = {
        store: team.store,
        embedder: 'openai:words-64',
        ...chosen,
        models: { url: team.serviceUrl, ...chosen.models },
        team: { qdrantUrl: team.gateway.url, patienceSeconds: 0, ...chosen.team },
      };
      const project = await openProject(root, settings, {
        inThread,
        onWarning: (message) => warnings.push(message),
      });
      opened.push(project);
      return {
        root,
        project,
        warnings,
        id: async () => (await project.status()).connection_id,
        write(changes) {
          write(root, changes);
          project.hint(Object.keys(changes));
        },
        commit() {
          git(root, 'add', '.');
          git(root, 'commit', '-qm', 'Change');
          return git(root, 'rev-parse', 'HEAD').trim();
        },
        search: (query, filter?) => project.search({ query, filter, include_content: true }),
        paths: async (query, filter?) =>
          (await project.search({ query, filter })).results.map(({ path }) => path),
      };
    },

    /** A checkout after its first run. */
    async published(files?, chosen?) {
      const checkout = await team.checkout(files, chosen);
      await checkout.project.index();
      return checkout;
    },

    ask: (method, path, body?) => team.gateway.ask(method, `/collections/kindex-${team.store}${path}`, body),
    points: async () =>
      (await team.ask('POST', '/points/scroll', { limit: 10_000, with_vector: true })).points,
    storedPaths: async () =>
      [...new Set((await team.points()).map(({ payload }) => payload.RelativePath))].sort(),
    wipe: () => team.ask('DELETE', ''),
  };

  // Counts words into as many dimensions as the model's name says, so that a test can see each text that is sent.
  const service = createServer(async (request, response) => {
    const { model, input } = await json(request);
    const data = [input].flat().map((text, index) => {
      if (text.includes('\n')) team.embedded.push(text);
      const embedding = Array(Number(/\d+$/.exec(model))).fill(0.01);
      for (const word of text.toLowerCase().match(/[a-z]+/g) ?? []) {
        embedding[
          createHash('sha256')
            .update(model + word)
            .digest()
            .readUInt32LE() % embedding.length
        ]++;
      }
      return { index, embedding };
    });
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
  });

  before(async function () {
    qdrant = await startQdrantOrSkip(this);
    await once(service.listen(0, '127.0.0.1'), 'listening');
    team.serviceUrl = `http://127.0.0.1:${service.address().port}/v1`;
  });
  after(async () => {
    service.close();
    await qdrant?.stop();
  });
  beforeEach(async () => {
    team.gateway = await startGateway(qdrant.url);
    team.store = `test-${randomUUID()}`;
    team.embedded = [];
  });
  afterEach(async () => {
    await Promise.all(opened.splice(0).map((project) => project.close()));
    await team.wipe();
    await team.gateway.stop();
  });
  return team;
}

export async function assertValid({ project }) {
  assert.deepEqual((await project.validate()).problems, []);
}

/** Files with a few chunks each, and a word of their own. */
export function manyFiles(count) {
  const file = (n) => [
    `notes/note${n}.md`,
    `# Note ${n}\n\nThe parcel with label tag${n}x went to depot ${n % 7}.\n`,
  ];
  return Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));
}
