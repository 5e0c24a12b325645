import { UserError } from '../../../errors/user-error.js';
import { requireDict, requireText } from '../../../values/arguments.js';
import { toText } from '../../../values/print.js';
import type { Value } from '../../../values/value.js';
import { readIni } from '../../formats/ini-reader.js';
import { inCollection } from '../../plugin-table.js';
import type { FilterBody, FilterTable } from '../table.js';

export const communityIniFilters: FilterTable = inCollection<FilterBody>('community.general', {
  from_ini: (input) => readIni(requireText(input), { allowsNoValue: false, caseSensitive: true }),
  to_ini: (input) => {
    const sections = [...requireDict(input)].sort(([a], [b]) => Number(b === 'DEFAULT') - Number(a === 'DEFAULT'));
    if (sections.length === 0) throw new UserError('the dict has no section');
    return sections.map(([name, entries]) => `[${toText(name)}]\n${entryLines(entries)}`).join('\n');
  },
});

function entryLines(entries: Value): string {
  return Array.from(requireDict(entries, 'each section'), ([key, value]) => {
    if (value === null) throw new UserError(`the value of '${toText(key)}' is None`);
    return `${toText(key)} = ${toText(value).replaceAll('\n', '\n\t')}\n`;
  }).join('');
}
