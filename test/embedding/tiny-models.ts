// Models of six tokens, in the real formats, whose vectors can be worked out by hand.
import protobuf from '../../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';
import { writeTensors } from '../../src/embedding/static/safetensors.ts';

const VOCABULARY = ['[UNK]', '[CLS]', '[SEP]', 'cat', 'dog', '##s'];

const special = (id: string, type_id: number) => ({ SpecialToken: { id, type_id } });
const single = [special('[CLS]', 0), { Sequence: { id: 'A', type_id: 0 } }, special('[SEP]', 0)];

/** A BERT tokenizer that knows only `VOCABULARY`. */
export const TOKENIZER = JSON.stringify({
  added_tokens: [],
  normalizer: { type: 'BertNormalizer', lowercase: true },
  pre_tokenizer: { type: 'BertPreTokenizer' },
  post_processor: {
    type: 'TemplateProcessing',
    single,
    pair: [...single, { Sequence: { id: 'B', type_id: 1 } }, special('[SEP]', 1)],
  },
  decoder: null,
  model: {
    type: 'WordPiece',
    unk_token: '[UNK]',
    continuing_subword_prefix: '##',
    vocab: Object.fromEntries(VOCABULARY.map((token, id) => [token, id])),
  },
});

// One row for each of [UNK], [CLS], [SEP], cat, dog and ##s.
export const ROWS = [9, 9, 9, 9, 9, 9, 1, 0, 0, 2, -1, -1];
export const tensor = (dtype: string, shape: number[], data: ArrayBufferView) =>
  ({ dtype, shape, data }) as never;
export const STATIC_WEIGHTS = writeTensors({ embeddings: tensor('F32', [6, 2], new Float32Array(ROWS)) });

/** A model whose output for each token is that token's row. With `summed`, it adds up everything instead. */
export function lookUpModel(output: string, rows: number[][], { input = 'input_ids', summed = false } = {}) {
  const [FLOAT, INT64] = [1, 7];
  const node = [
    { opType: 'Gather', input: ['table', input], output: ['rows'] },
    { opType: summed ? 'ReduceSum' : 'Identity', input: ['rows'], output: [output] },
  ];
  const graph = {
    name: 'look-up',
    node,
    initializer: [
      { name: 'table', dataType: FLOAT, dims: [rows.length, rows[0].length], floatData: rows.flat() },
    ],
    input: [{ name: input, type: { tensorType: { elemType: INT64 } } }],
    output: [{ name: output, type: { tensorType: { elemType: FLOAT } } }],
  };
  return protobuf.onnx.ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 13 }], graph }).finish();
}

// One row for each of [UNK], [CLS], [SEP], cat, dog and ##s; here each token is its own axis.
export const AXES = Array.from({ length: 6 }, (_, row) =>
  Array.from({ length: 6 }, (_, i) => Number(i === row)),
);
export const ONNX_STATES = lookUpModel('last_hidden_state', AXES);
