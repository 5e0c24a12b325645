import { UserError } from '../../../errors/user-error.js';
import type { Arguments } from '../../../values/arguments.js';
import { toText } from '../../../values/print.js';
import { compilePattern, escapePattern, type PythonMatch, type PythonPattern } from '../../../values/regex.js';
import { tuple, type Value } from '../../../values/value.js';
import type { FilterTable } from '../table.js';

export const regexFilters: FilterTable = {
  regex_replace: replace,
  regex_search: search,
  regex_findall: findAll,
  regex_escape: (input, args) =>
    args.choice('re_type', ['python', 'posix_basic'], 'python') === 'python'
      ? escapePattern(toText(input))
      : toText(input).replace(/[\].[^$*\\]/g, '\\$&'),
};

/** Reads the arguments `ignorecase` and `multiline`, in that order. */
export function patternWithFlags(source: string, args: Arguments): PythonPattern {
  return compilePattern(source, { ignoreCase: args.flag('ignorecase'), multiline: args.flag('multiline') });
}

function replace(input: Value, args: Arguments): Value {
  const [source, replacement] = [args.text('pattern', ''), args.text('replacement', '')];
  const pattern = patternWithFlags(source, args);
  const [limit, demanded] = [args.integer('count', 0), args.integer('mandatory_count', 0)];
  const { text, count } = pattern.substitute(toText(input), replacement, limit);
  if (demanded !== 0 && count !== demanded) {
    throw new UserError(`'${source}' should match ${demanded} times, but matches ${count} times`);
  }
  return text;
}

function search(input: Value, args: Arguments): Value {
  const [source, references] = [args.text('regex'), args.rest()];
  const pattern = patternWithFlags(source, args);
  const found = pattern.search(toText(input));
  if (!found) return null;
  return references.length === 0 ? found.text : references.map((name) => groupOf(pattern, found, toText(name)));
}

function groupOf(pattern: PythonPattern, found: PythonMatch, reference: string): Value {
  const [, number, name = ''] = /^\\(?:(\d+)|g<(\S+)>)/.exec(reference) ?? [];
  const index = number === undefined ? pattern.groupNames.get(name) : Number(number);
  if (index === undefined || index > pattern.groupCount) throw new UserError(`the pattern has no group '${reference}'`);
  return found.groups[index] ?? null;
}

function findAll(input: Value, args: Arguments): Value {
  const source = args.text('regex');
  const pattern = compilePattern(source, { multiline: args.flag('multiline'), ignoreCase: args.flag('ignorecase') });
  return pattern.findAll(toText(input)).map(({ groups }) => {
    if (pattern.groupCount < 2) return groups[pattern.groupCount] ?? '';
    return tuple(groups.slice(1).map((group) => group ?? ''));
  });
}
