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
    args.choice('re_type', ['python', 'posix_basic'], 'python', unknownDialect) === 'python'
      ? escapePattern(toText(input))
      : toText(input).replace(/[\].[^$*\\]/g, '\\$&'),
};

function unknownDialect(name: string): string {
  return name === 'posix_extended' ? `Regex type (${name}) not yet implemented` : `Invalid regex type (${name})`;
}

/** Reads the arguments `ignorecase` and `multiline`, in that order. */
export function patternWithFlags(source: string, args: Arguments): PythonPattern {
  return compilePattern(source, { ignoreCase: args.flag('ignorecase'), multiline: args.flag('multiline') });
}

function replace(input: Value, args: Arguments): Value {
  const [source, replacement] = [args.text('pattern', ''), args.text('replacement', '')];
  const pattern = patternWithFlags(source, args);
  const [limit, demanded] = [args.integer('count', 0), args.integer('mandatory_count', 0)];
  const { text, count } =
    limit < 0 ? { text: toText(input), count: 0 } : pattern.substitute(toText(input), replacement, limit);
  if (demanded !== 0 && count !== demanded) {
    throw new UserError(`'${source}' should match ${demanded} times, but matches ${count} times`);
  }
  return text;
}

function search(input: Value, args: Arguments): Value {
  const [source, references] = [args.text('regex'), args.rest().map(groupReference)];
  const pattern = patternWithFlags(source, args);
  const found = pattern.search(toText(input));
  if (!found) return null;
  return references.length === 0 ? found.text : references.map((group) => groupOf(pattern, found, group));
}

function groupReference(argument: Value): number | string {
  const [, number, name] = /^\\(?:(\d+)|g<(\S+)>)/.exec(toText(argument)) ?? [];
  if (number !== undefined) return Number(number);
  if (name !== undefined) return name;
  throw new UserError(`Unknown argument '${toText(argument)}'`, { hint: 'name a group as \\1 or \\g<name>' });
}

function groupOf(pattern: PythonPattern, found: PythonMatch, reference: number | string): Value {
  const index = typeof reference === 'string' ? pattern.groupNames.get(reference) : reference;
  if (index === undefined || index > pattern.groupCount) throw new UserError(`no such group: ${reference}`);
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
