import { UserError } from '../../errors/user-error.js';

export interface IniRules {
  readonly allowsNoValue: boolean;
  readonly caseSensitive: boolean;
}

/** The lines of a value, or null for a key that stands alone. */
type Section = Map<string, string[] | null>;

const DEEPEST_REFERENCE = 10;

/** The sections as Python's `configparser` reads them. Each has the keys of `[DEFAULT]` before its own. */
export function readIni(text: string, rules: IniRules): Map<string, Map<string, string | null>> {
  const sections = readSections(text, rules);
  const shared = sections.get('DEFAULT') ?? [];
  const finished = (own: Section): Map<string, string | null> =>
    new Map([...shared, ...own].map(([key, lines]) => [key, lines && lines.join('\n').trimEnd()]));
  const defaultLast = [...sections].sort(([a], [b]) => Number(a === 'DEFAULT') - Number(b === 'DEFAULT'));
  return new Map(defaultLast.map(([name, own]) => [name, finished(own)]));
}

export function iniKey(key: string, { caseSensitive }: IniRules): string {
  return caseSensitive ? key : key.toLowerCase();
}

/** Fills in `%(key)s` and `%%`. */
export function interpolate(text: string, valueOf: (key: string) => string | null | undefined, depth = 1): string {
  if (depth > DEEPEST_REFERENCE) throw new UserError('values refer to one another without end');
  return text.replace(/%(?:%|\(([^)]+)\)s)?/g, (mark, key?: string) => {
    if (mark === '%%') return '%';
    const value = key === undefined ? undefined : valueOf(key);
    if (typeof value === 'string') return interpolate(value, valueOf, depth + 1);
    throw new UserError("a value holds a '%' that refers to no key", {
      hint: 'write %% or pass interpolation=false',
    });
  });
}

function readSections(text: string, rules: IniRules): Map<string, Section> {
  const sections = new Map<string, Section>();
  let section: Section | undefined;
  let last: { readonly lines: string[] | null; readonly indent: number } | undefined;
  for (const [index, whole] of text.split('\n').entries()) {
    const [line, indent] = [whole.trim(), whole.search(/\S/)];
    const fault = (what: string, kind = 'Source contains parsing errors'): UserError =>
      new UserError(`${kind}: line ${index + 1} of the INI file ${what}`);
    const header = /^\[(.+)\]/.exec(line)?.[1];
    if (/^[#;]/.test(line)) continue;
    if (line === '') last?.lines?.push('');
    else if (last && indent > last.indent) {
      if (!last.lines) throw fault('continues a key that has no value');
      last.lines.push(line);
    } else if (header !== undefined) {
      if (sections.has(header) && header !== 'DEFAULT') throw fault('repeats a section', 'Duplicate section');
      section = sections.get(header) ?? new Map();
      sections.set(header, section);
      last = undefined;
    } else {
      const [, key = '', value] = /^(.*?)\s*(?:[=:]\s*(.*))?$/s.exec(line) ?? [];
      if (!section) throw fault('comes before any [section]', 'File contains no section headers');
      if (key === '' || (value === undefined && !rules.allowsNoValue)) throw fault('is not "key = value"');
      if (section.has(iniKey(key, rules))) throw fault('repeats a key', 'Duplicate option');
      last = { lines: value === undefined ? null : [value], indent };
      section.set(iniKey(key, rules), last.lines);
    }
  }
  return sections;
}
