import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { loadEmbedder } from '../../src/embedding/index.ts';

/** Makes temporary folders of files, which are removed after the suite. */
export function useFolders() {
  const folders: string[] = [];
  after(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));
  return (files: Record<string, string | Uint8Array> = {}) => {
    const folder = mkdtempSync(join(tmpdir(), 'kindex modèle '));
    folders.push(folder);
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return folder;
  };
}

/** Loads a real model, which is downloaded once. Without it the suite is skipped, and under CI fails. */
export async function realEmbedder(suite: Mocha.Context, name: string) {
  try {
    return await loadEmbedder(name);
  } catch (error) {
    if (process.env.CI || !String(error).includes('Cannot download')) throw error;
    console.warn(`Skipped: ${String(error)}`);
    return suite.skip();
  }
}

export function similarity(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return Array.from(a).reduce((sum, value, i) => sum + value * b[i], 0);
}

/** The vector is of unit length and points the same way as `direction`. */
export function assertDirection(vector: Float32Array, direction: number[]): void {
  const expected = direction.map((value) => value / Math.hypot(...direction));
  assert.equal(vector.length, expected.length);
  assert.ok(
    expected.every((value, i) => Math.abs(value - vector[i]) < 1e-5),
    `${vector} is not ${expected}`,
  );
}

/** Each question shares no word with the code that answers it. */
const QUESTIONS = [
  ['verify a password', 'bool CheckLoginCredentials(UserAccount account)'],
  ['shrink a picture', 'Bitmap ResizeImage(Bitmap photo, int width)'],
  ['erase old records', 'def delete_expired_entries(database):'],
  ['charge the customer money', 'func SubmitPayment(invoice Invoice, price Amount) error'],
];

export async function assertAnswersQuestions(embedder: Awaited<ReturnType<typeof loadEmbedder>>) {
  const answers = await embedder.embedDocuments(QUESTIONS.map(([, code]) => code));
  for (const [expected, [question]] of QUESTIONS.entries()) {
    const query = await embedder.embedQuery(question);
    const scores = answers.map((answer) => similarity(query, answer));
    assert.equal(scores.indexOf(Math.max(...scores)), expected, question);
  }
}
