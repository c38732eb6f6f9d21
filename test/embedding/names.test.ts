import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { SUGGESTED_MODELS } from '../../src/contract/settings/models.ts';
import { checkEmbedderName, isRemote, loadReranker } from '../../src/embedding/index.ts';
import { parseEmbedderName } from '../../src/embedding/names.ts';

describe('embedder names', () => {
  it('accepts each suggested model as it is', () => {
    for (const { name } of SUGGESTED_MODELS) assert.equal(checkEmbedderName(name), name);
  });

  it('remembers a folder by its absolute path', () => {
    assert.equal(checkEmbedderName('static:./models/a'), `static:${resolve('models/a')}`);
    assert.equal(checkEmbedderName('onnx:~/a b'), `onnx:${join(homedir(), 'a b')}`);
  });

  it("tells a width from the rest of a service model's name", () => {
    assert.deepEqual(parseEmbedderName('ollama:a/b:v1.5@256'), {
      kind: 'ollama',
      model: 'a/b:v1.5',
      width: 256,
    });
    assert.deepEqual(parseEmbedderName('openai:@cf/a'), { kind: 'openai', model: '@cf/a', width: undefined });
  });

  it('calls only services remote', () => {
    const names = ['default', 'none', 'static:a/b', 'onnx:a/b', 'openai:a', 'ollama:a'];
    assert.deepEqual(names.filter(isRemote), ['openai:a', 'ollama:a']);
  });

  for (const [name, message] of [
    ['', /no embedder "".*default, none/],
    ['Default', /no embedder "Default"/],
    ['constructor:a', /no embedder/],
    ['onnx:minilm', /OWNER\/MODEL/],
    ['static:a/../../b', /OWNER\/MODEL/],
    ['openai:', /openai:MODEL/],
    ['openai:a@0', /openai:MODEL@WIDTH/],
    ['openai:https://ann:secret@host/v1', /^(?!.*secret).*KINDEX_MODEL_URL/],
  ] as const) {
    it(`refuses "${name}"`, () => assert.throws(() => checkEmbedderName(name), { kind: 'usage', message }));
  }

  it('refuses a reranker that is not local', () =>
    assert.rejects(loadReranker('openai:a'), /no reranker.*onnx:/));
});
