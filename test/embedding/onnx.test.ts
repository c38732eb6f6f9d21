import assert from 'node:assert/strict';
import type { Embedder } from '../../src/contract/embedder.ts';
import { loadEmbedder, loadReranker, loadSparseEncoder } from '../../src/embedding/index.ts';
import { assertAnswersQuestions, assertDirection, realEmbedder, useFolders } from './support.ts';
import { AXES, lookUpModel, ONNX_STATES, TOKENIZER } from './tiny-models.ts';

describe('ONNX models', () => {
  const folderOf = useFolders();
  const nameOf = (model: Uint8Array | string, files = {}) =>
    `onnx:${folderOf({ 'model.onnx': model, 'tokenizer.json': TOKENIZER, ...files })}`;
  const SHORT = { 'tokenizer_config.json': '{"model_max_length": 7}' };

  describe('all-MiniLM-L6-v2', () => {
    let embedder: Embedder;
    before(async function () {
      embedder = await realEmbedder(this, 'onnx:Xenova/all-MiniLM-L6-v2');
    });
    after(() => embedder?.close());

    it('finds code by meaning', () => assertAnswersQuestions(embedder));

    it('gives a text one vector, whatever runs with it', async () => {
      const [[, beside], alone] = await Promise.all([
        embedder.embedDocuments(['many words '.repeat(100_000), 'a cat', '']),
        embedder.embedQuery('a cat'),
      ]);
      assert.equal(alone.length, 384);
      assert.deepEqual(beside, alone);
    });

    it('stops between texts', async () => {
      const stop = new AbortController();
      const embedding = embedder.embedDocuments(['a', 'b'], { signal: stop.signal });
      stop.abort();
      await assert.rejects(embedding, { name: 'AbortError' });
    });
  });

  it('cuts a long text but keeps its closing token, and fails once closed', async () => {
    const embedder = await loadEmbedder(nameOf(ONNX_STATES, SHORT));
    assertDirection(await embedder.embedQuery('cats cat cat cat dog'), [0, 1, 1, 4, 0, 1]);
    await embedder.close();
    await assert.rejects(embedder.embedQuery('cat'), /closed/);
  });

  it('pools as the model says', async () => {
    const pooling = { '1_Pooling/config.json': '{"pooling_mode_cls_token": true}' };
    const embedder = await loadEmbedder(nameOf(ONNX_STATES, pooling));
    assertDirection(await embedder.embedQuery('cat'), AXES[1]);
    await embedder.close();
  });

  it('reranks pairs, and leaves the text room beside a long query', async () => {
    const scores = lookUpModel('logits', [[0], [0], [0], [1], [10], [100]], { summed: true });
    const reranker = await loadReranker(nameOf(scores, SHORT));
    assert.deepEqual(await reranker.score('cat cat cat cat', ['dogs', 'dog dog dog', '']), [112, 22, 2]);
    await reranker.close();
  });

  it('weighs each SPLADE term by its highest score', async () => {
    const none = [-1, -1, -1, -1, -1, -1];
    const scores = [none, none, none, [-1, 0, 0, 3, 1, -5], [-1, 0, 0, 2, 7, -5], none];
    const encoder = await loadSparseEncoder(nameOf(lookUpModel('logits', scores)));
    assert.deepEqual(await encoder.encode(['cat dog', 'zebra']), [
      { indices: [3, 4], values: [Math.log1p(3), Math.log1p(7)] },
      { indices: [], values: [] },
    ]);
    await encoder.close();
  });

  it('refuses a model that was made for another task', async () => {
    await assert.rejects(loadReranker(nameOf(ONNX_STATES)), /no reranker/);
    await assert.rejects(loadEmbedder(nameOf(lookUpModel('logits', AXES))), /no embedder/);
    await assert.rejects(
      loadSparseEncoder(nameOf(lookUpModel('logits', AXES, { summed: true }))),
      /no SPLADE/,
    );
    await assert.rejects(
      loadEmbedder(nameOf(lookUpModel('out', AXES, { input: 'pixels' }))),
      /input "pixels"/,
    );
  });

  it('names a damaged model', () =>
    assert.rejects(loadEmbedder(nameOf('not a model')), {
      name: 'KindexError',
      message: /Cannot use the model/,
    }));
});
