// Only arithmetic and square roots, which IEEE 754 fixes, so that every machine makes the same bytes.
import { setImmediate } from 'node:timers/promises';
import { EigenvalueDecomposition } from 'ml-matrix';
import type { LoadOptions } from '../options.ts';
import { writeTensors } from '../static/safetensors.ts';
import { dot } from '../vectors.ts';
import type { Teacher } from './teacher.ts';

const DIMENSIONS = 256;
/** The principal axes are found from every so many words. */
const SAMPLE_STRIDE = 3;
/** The word of this rank in frequency has half the weight of a rare one. */
const HALF_WEIGHT_RANK = 150;
const TOKENS_PER_TURN = 256;
/** Only these can come out of `codeReading`. */
const LETTERS = /^(##)?\p{L}+$/u;

/**
 * Makes the default model's file: the teacher's token vectors on their principal axes, as signed bytes,
 * each with a weight that is small for a frequent word. It yields often, so the thread stays responsive.
 */
export async function distill(teacher: Teacher, { signal, onProgress }: LoadOptions): Promise<Buffer> {
  const kept = teacher.vocabulary.flatMap((piece, token) => (LETTERS.test(piece) ? [token] : []));
  const pause = async (done: number) => {
    onProgress?.({ step: 'distilling', done, total: kept.length });
    await setImmediate();
    signal?.throwIfAborted();
  };

  const sample = kept.filter((token) => token >= teacher.firstWord && token % SAMPLE_STRIDE === 0);
  const { mean, axes } = await principalAxes(teacher, sample, () => pause(0));
  const rows = new Int8Array(kept.length * DIMENSIONS);
  const weights = new Float32Array(kept.length);
  for (const [index, token] of kept.entries()) {
    if (index % TOKENS_PER_TURN === 0) await pause(index);
    const centred = mean.map((middle, i) => valueOf(teacher, token, i) - middle);
    const vector = axes.map((axis) => dot(axis, centred));
    const scale = Math.max(...vector.map(Math.abs)) / 127;
    rows.set(
      vector.map((value) => Math.round(value / scale)),
      index * DIMENSIONS,
    );
    weights[index] = scale * rarity(token - teacher.firstWord);
  }
  await pause(kept.length);

  const vocabulary = Buffer.from(kept.map((token) => teacher.vocabulary[token]).join('\n'));
  return writeTensors({
    weights: { dtype: 'F32', shape: [kept.length], data: weights },
    embeddings: { dtype: 'I8', shape: [kept.length, DIMENSIONS], data: rows },
    vocabulary: { dtype: 'U8', shape: [vocabulary.length], data: vocabulary },
  });
}

/** Each axis is shortened by the root of its spread: halfway to whitening, which ranked better than either end. */
async function principalAxes(teacher: Teacher, sample: number[], pause: () => Promise<void>) {
  const columns = Array.from({ length: teacher.dimensions }, (_, i) =>
    Float32Array.from(sample, (token) => valueOf(teacher, token, i)),
  );
  const mean = Float32Array.from(columns, (column) => column.reduce((a, b) => a + b) / sample.length);
  const centred = columns.map((column, i) => column.map((value) => value - (mean[i] ?? 0)));

  const covariance: number[][] = [];
  for (const [i, column] of centred.entries()) {
    covariance.push(centred.map((other, j) => covariance[j]?.[i] ?? dot(column, other)));
    await pause();
  }
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(covariance, {
    assumeSymmetric: true,
  });
  const axes = realEigenvalues
    .map((variance, index) => ({ spread: Math.sqrt(variance), axis: eigenvectorMatrix.getColumn(index) }))
    .sort((a, b) => b.spread - a.spread)
    .slice(0, DIMENSIONS)
    .map(({ spread, axis }) => Float32Array.from(axis, (value) => value / Math.sqrt(spread)));
  return { mean, axes };
}

function valueOf({ rows, dimensions }: Teacher, token: number, dimension: number): number {
  return rows[token * dimensions + dimension] ?? 0;
}

/** Smooth inverse frequency under Zipf's law. Single letters precede the words, and count as the commonest. */
function rarity(position: number): number {
  const rank = Math.max(position, 0) + 1;
  return rank / (rank + HALF_WEIGHT_RANK);
}
