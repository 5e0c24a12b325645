import { compilePattern, escapePattern } from '../../../values/regex.js';
import { splitAfterLineEnds, withFinalNewline, withPlainLineEnds } from './lines.js';

export interface IniRequest {
  readonly state: 'present' | 'absent';
  /** Empty for the options above the first section. */
  readonly section: string;
  /** Of several sections with that name, the first is taken that has these options, with these values. */
  readonly sectionHas: readonly { readonly option: string; readonly values: readonly string[] }[];
  readonly option: string;
  readonly values: readonly string[];
  readonly exclusive: boolean;
  readonly allow_no_value: boolean;
  readonly no_extra_spaces: boolean;
  readonly ignore_spaces: boolean;
  readonly modify_inactive_option: boolean;
}

/** Some lines after an edit, and Ansible's word for the last thing that was done to them. */
interface Revised {
  readonly lines: readonly string[];
  readonly message?: string | undefined;
}

/** The new text, or `undefined` if nothing changes. As in Ansible, a file that changes gets LF line ends and no BOM. */
export function editIni(old: string, request: IniRequest): { text: string | undefined; message: string } {
  const seen = withPlainLineEnds(old.replace(/^\ufeff/, '')) || '\n';
  const lines = splitAfterLineEnds(withFinalNewline(seen));
  const bounds = findSection(lines, request);
  const [start, end] = bounds ?? [lines.length, lines.length];
  const { lines: section, message } = reviseSection(bounds && lines.slice(start, end), request);
  const text = [...lines.slice(0, start), ...section, ...lines.slice(end)].join('');
  return { text: text === seen ? undefined : text, message: message ?? 'OK' };
}

function findSection(lines: readonly string[], request: IniRequest): [number, number] | undefined {
  const endOf = (from: number): number => {
    const next = lines.findIndex((line, index) => index >= from && line.startsWith('['));
    return next < 0 ? lines.length : next;
  };
  if (request.section === '') return [0, endOf(0)];
  const heading = `[${request.section}]`;
  for (const [index, line] of lines.entries()) {
    const end = line.startsWith(heading) ? endOf(index + 1) : undefined;
    if (end === undefined || !hasOptions(lines.slice(index, end), request)) continue;
    // A heading that comes again straight after its own section starts the section afresh.
    if (request.sectionHas.length > 0 || !lines[end]?.startsWith(heading)) return [index, end];
  }
  return undefined;
}

function hasOptions(lines: readonly string[], { sectionHas }: IniRequest): boolean {
  return sectionHas.every(({ option, values }) =>
    lines.some((line) => {
      const value = valueIn(line, option, true);
      return value !== undefined && (values.length === 0 || values.includes(value));
    }),
  );
}

/** The value that a line gives an option, which is empty for a bare name; `undefined` if the line is about another. */
function valueIn(line: string, option: string, evenCommented: boolean): string | undefined {
  const source = `${evenCommented ? '[#;]?' : ''}[ \\t]*${escapePattern(option)}[ \\t]*(?:=|$)[ \\t]*(.*)`;
  return compilePattern(source).match(line)?.groups[1];
}

function reviseSection(lines: readonly string[] | undefined, request: IniRequest): Revised {
  if (request.state === 'absent') return lines ? removeFrom(lines, request) : { lines: [] };
  if (!lines) return newSection(request);
  return request.option === '' ? { lines } : setOption(lines, request);
}

function assignment(option: string, value: string, { no_extra_spaces }: IniRequest): string {
  return `${option}${no_extra_spaces ? '=' : ' = '}${value}\n`;
}

function newSection(request: IniRequest): Revised {
  const { section, sectionHas, option, values } = request;
  const linesFor = (name: string, given: readonly string[]): string[] => {
    if (given.length > 0) return given.map((value) => assignment(name, value, request));
    return request.allow_no_value ? [`${name}\n`] : [];
  };
  const sameOption = sectionHas.filter((has) => has.option === option).flatMap((has) => has.values);
  const marks = sectionHas.filter((has) => has.option !== option).flatMap((has) => linesFor(has.option, has.values));
  const options = option === '' ? [] : linesFor(option, [...new Set([...values, ...sameOption])]);
  const message = options.length > 0 ? 'section and option added' : 'only section added';
  return { lines: [`[${section}]\n`, ...marks, ...options], message };
}

function removeFrom(lines: readonly string[], { section, option, values, exclusive }: IniRequest): Revised {
  if (option === '')
    return { lines: [], message: section === '' && lines.length === 0 ? undefined : 'section removed' };
  const kept = lines.filter((line) => {
    const value = valueIn(line, option, false);
    return value === undefined || !(exclusive || values.includes(value));
  });
  return { lines: kept, message: kept.length < lines.length ? 'option changed' : undefined };
}

function setOption(original: readonly string[], request: IniRequest): Revised {
  const { option, allow_no_value } = request;
  const lines: (string | undefined)[] = [...original];
  const pending = new Set(request.values);
  const others: number[] = [];
  let hasBareName = false;

  for (const [index, line] of original.entries()) {
    const value = valueIn(line, option, request.modify_inactive_option);
    if (value === undefined) continue;
    if (pending.delete(value)) {
      const bare: boolean = value === '' && allow_no_value;
      hasBareName ||= bare;
      const keepsSpacing = request.ignore_spaces && valueIn(line, option, false) !== undefined;
      if (!keepsSpacing) lines[index] = bare ? `${option}\n` : assignment(option, value, request);
    } else if (pending.size === 0 && allow_no_value) {
      lines[index] = `${option}\n`;
      hasBareName = true;
      break;
    } else others.push(index);
  }
  if (request.exclusive && !allow_no_value) {
    for (const index of others) {
      const [value] = pending;
      lines[index] = value === undefined ? undefined : assignment(option, value, request);
      if (value !== undefined) pending.delete(value);
    }
  }

  const revised = lines.filter((line) => line !== undefined);
  const added = [...pending].map((value) => assignment(option, value, request));
  if (added.length === 0 && allow_no_value && !hasBareName) added.push(`${option}\n`);
  if (added.length === 0) {
    return { lines: revised, message: revised.join('') === original.join('') ? undefined : 'option changed' };
  }
  const place = revised.findLastIndex((line) => !/^[ \t]*([#;].*)?\n$/s.test(line)) + 1;
  return { lines: revised.toSpliced(place, 0, ...added), message: 'option added' };
}
