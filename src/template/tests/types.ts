import { isUndefined } from '../../values/undefined.js';
import type { TestTable } from './table.js';

export const typeTests: TestTable = {
  defined: { withUndefined: (input) => !isUndefined(input) },
  undefined: { withUndefined: isUndefined },
  none: (input) => input === null,
  string: (input) => typeof input === 'string',
};
