import { expect } from 'chai';
import fc from 'fast-check';
import { UserError } from '../../src/errors/user-error.js';

/** Gives `parse` seeded texts made of `pieces` and stray characters. Each must give a value or our own error. */
export function fuzz(pieces: string[], parse: (text: string) => unknown, numRuns = 3000) {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 12 },
    fc.string({ unit: 'binary', maxLength: 1 }),
  );
  const outcomes = new Set<string>();
  const property = fc.property(fc.array(piece, { maxLength: 16 }), (parts) => {
    try {
      parse(parts.join(''));
      outcomes.add('value');
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      outcomes.add('error');
    }
  });
  fc.assert(property, { seed: 1, numRuns });
  expect([...outcomes], 'the pieces must reach both outcomes').to.have.members(['value', 'error']);
}
