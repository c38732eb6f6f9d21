// Runs the parsers' properties on many more inputs than the tests do.
//   npx tsx bench/faults-fuzz.ts [INPUTS] [SEED]
import fc from 'fast-check';
import { PROPERTIES } from '../test/faults/support/parsers.ts';

const [numRuns = 20_000, seed = 2] = process.argv.slice(2).map(Number);
for (const [claim, property] of Object.entries(PROPERTIES)) {
  const run = await fc.check(property, { numRuns, seed });
  console.log(`${run.failed ? 'FAILED' : 'held'} after ${run.numRuns}: ${claim}`);
  if (!run.failed) continue;
  console.log(JSON.stringify(run.counterexample), run.errorInstance);
  process.exitCode = 1;
}
