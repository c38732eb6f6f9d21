import fc from 'fast-check';
import { PROPERTIES } from './support/parsers.ts';

describe('for any input', () => {
  for (const [claim, property] of Object.entries(PROPERTIES)) {
    it(claim, () => fc.assert(property, { seed: 1, numRuns: 300 }));
  }
});
