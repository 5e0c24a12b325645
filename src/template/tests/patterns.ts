import type { Arguments } from '../../values/arguments.js';
import { toText } from '../../values/print.js';
import type { PythonPattern } from '../../values/regex.js';
import { patternWithFlags } from '../filters/text/regex.js';
import type { TestTable } from './table.js';

export const patternTests: TestTable = {
  match: (input, args) => patternOf(args).match(toText(input)) !== undefined,
  search: (input, args) => patternOf(args).search(toText(input)) !== undefined,
  regex: (input, args) => {
    const pattern = patternOf(args);
    const type = args.choice(
      'match_type',
      ['search', 'match', 'fullmatch'],
      'search',
      () => 'Invalid match_type specified.',
    );
    return pattern[type === 'fullmatch' ? 'fullMatch' : type](toText(input)) !== undefined;
  },
};

function patternOf(args: Arguments): PythonPattern {
  return patternWithFlags(args.text('pattern', ''), args);
}
