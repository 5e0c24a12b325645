import { missingProgram } from '../../host/command-result.js';
import type { Dict } from '../../values/value.js';
import { arg } from '../arguments.js';
import { defineModule, ModuleFailure } from '../module.js';
import { lacksProgram, nameArgument, option } from '../system/programs.js';

const COLON_DATABASES = ['passwd', 'shadow', 'group', 'gshadow'];
const KEY_NOT_FOUND = 2;
const EXIT_MESSAGES: Readonly<Record<number, string>> = {
  1: 'Missing arguments, or database unknown.',
  [KEY_NOT_FOUND]: 'One or more supplied key could not be found in the database.',
  3: 'Enumeration not supported on this database.',
};

export const getent = defineModule({
  name: 'ansible.builtin.getent',
  args: {
    database: nameArgument(),
    key: nameArgument().optional(),
    service: arg.string().optional(),
    split: arg.string().optional(),
    fail_key: arg.boolean().default(true),
  },
  rules: [({ values }) => (values.split === '' ? 'split must not be empty' : undefined)],

  inspect: ({ database, key, service }, reader) =>
    reader.query(['getent', ...option('-s', service), database, ...(key === undefined ? [] : [key])]),

  plan({ database, key, split, fail_key }, outcome) {
    const fact = `getent_${database}`;
    if (outcome.code === 0) {
      const separator = split ?? (COLON_DATABASES.includes(database) ? ':' : undefined);
      return { result: { ansible_facts: { [fact]: entriesOf(outcome.stdout.toString(), separator) } }, changes: [] };
    }
    if (missingProgram(outcome)) throw lacksProgram('getent');
    const msg = EXIT_MESSAGES[outcome.code] ?? `Unexpected failure! ${outcome.stderr}`;
    if (outcome.code !== KEY_NOT_FOUND || fail_key) throw new ModuleFailure(msg);
    return { result: { ansible_facts: { [fact]: new Map([[key ?? null, null]]) }, msg }, changes: [] };
  },
});

/** A key with one line has that line's fields. A key with several has a list of them. */
function entriesOf(printed: string, separator: string | undefined): Dict {
  const rows = new Map<string, string[][]>();
  for (const line of printed.split('\n').filter(Boolean)) {
    const [key = '', ...fields] = separator === undefined ? line.trim().split(/\s+/) : line.split(separator);
    rows.set(key, [...(rows.get(key) ?? []), fields]);
  }
  return new Map(Array.from(rows, ([key, all]) => [key, all.length === 1 ? all.flat() : all]));
}
