import { UserError } from '../../errors/user-error.js';
import { contains } from '../../values/iterate.js';
import { isTruthy } from '../../values/truth.js';
import type { Dict, Value } from '../../values/value.js';
import { urlParts } from '../formats/url-parts.js';
import type { TestTable } from './table.js';

export const urlTests: TestTable = {
  uri: (input, args) => partsWithScheme(input, args.optional('schemes')) !== undefined,
  url: (input, args) => {
    const parts = partsWithScheme(input, args.optional('schemes'));
    return parts !== undefined && (parts.get('netloc') !== '' || parts.get('scheme') === 'file');
  },
  urn: (input) => partsWithScheme(input, ['urn']) !== undefined,
};

function partsWithScheme(input: Value, schemes: Value = []): Dict | undefined {
  if (typeof input !== 'string') return undefined;
  try {
    const parts = urlParts(input);
    const scheme = parts.get('scheme') ?? '';
    return !isTruthy(schemes) || contains(schemes, scheme) ? parts : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
