import { UserError } from '../../errors/user-error.js';
import { encodingNamed } from '../../values/encoding.js';
import { compilePattern } from '../../values/regex.js';
import type { Value } from '../../values/value.js';
import type { Templater } from '../contract.js';
import { readCsv } from '../formats/csv.js';
import { iniKey, interpolate, readIni } from '../formats/ini-reader.js';
import { requireForLookup } from '../search-path.js';
import { forEachTerm, type Options, type Term } from './options.js';
import type { LookupTable } from './table.js';

const INI_OPTIONS =
  'type file section re encoding default case_sensitive allow_no_value allow_none interpolation'.split(' ');
const CSV_OPTIONS = ['col', 'keycol', 'default', 'delimiter', 'file', 'encoding'];
const USUAL_INI_FILE = 'ansible.ini';
const PROPERTIES_SECTION = 'java_properties';

export const tableLookups: LookupTable = {
  ini: (terms, args, { templater }) =>
    forEachTerm(terms, args, (key, options) => ini(key, options, templater), {
      names: INI_OPTIONS,
      split: splitIniTerm,
    }),
  csvfile: (terms, args, { templater }) => {
    if (terms.length === 0) throw new UserError('Search key is required but was not found');
    return forEachTerm(terms, args, (key, options) => csvFile(key, options, templater), { names: CSV_OPTIONS });
  },
};

function ini(key: string, options: Options, templater: Templater): Value[] {
  const type = options.text('type') ?? 'ini';
  if (type !== 'ini' && type !== 'properties') throw new UserError("'type' must be one of: ini, properties");
  const allowsNoValue = options.flag('allow_no_value', options.flag('allow_none'));
  const rules = { allowsNoValue, caseSensitive: options.flag('case_sensitive') };
  const [name, fallback] = [options.text('section') ?? 'global', options.value('default') ?? ''];
  const [isPattern, interpolates] = [options.flag('re'), options.flag('interpolation', true)];
  const text = readText(templater, options, USUAL_INI_FILE);
  const section =
    type === 'ini'
      ? readIni(text, rules).get(name)
      : readIni(`[${PROPERTIES_SECTION}]\n${text}`, rules).get(PROPERTIES_SECTION);
  if (!section) throw new UserError(`No section '${name}' in '${options.text('file') ?? USUAL_INI_FILE}'.`);
  const stored = (other: string): string | null | undefined => section.get(iniKey(other, rules));
  const finished = (value: string | null): Value =>
    value !== null && interpolates ? interpolate(value, stored) : value;
  if (isPattern)
    return [...section].filter(([other]) => compilePattern(key).match(other)).map(([, value]) => finished(value ?? ''));
  const value = stored(key);
  if (value === undefined) return [fallback].flat();
  return value === null ? [] : [finished(value)];
}

/** Here a value runs up to the next option, and quotes mean nothing. */
function splitIniTerm(term: string): Term {
  const [subject = '', ...options] = term.split(/\s+(?=\w+=)/);
  return { subject, options: options.map((option) => [option.replace(/=.*/s, ''), option.replace(/^\w+=/, '')]) };
}

function csvFile(key: string, options: Options, templater: Templater): Value[] {
  if (key === '') throw new UserError('Search key is required but was not found');
  const [column, keyColumn, fallback] = [
    options.integer('col') ?? 1,
    options.integer('keycol') ?? 0,
    options.value('default'),
  ];
  const delimiter = (options.text('delimiter') ?? 'TAB').replace(/^(?:TAB|\\t)$/, '\t');
  const row = readCsv(readText(templater, options, 'ansible.csv'), { delimiter }).find(
    (cells) => cells.at(keyColumn) === key,
  );
  if (!row) return [fallback ?? []].flat();
  const cell = row.at(column);
  if (cell === undefined) throw new UserError(`the row of '${key}' has no column ${column}`);
  return [cell];
}

function readText(templater: Templater, options: Options, usualName: string): string {
  const path = requireForLookup(templater, 'files', options.text('file') ?? usualName);
  return encodingNamed(options.text('encoding')).decode(templater.services.readFile(path));
}
