/** A line of fstab(5), with its fields as the task gives them. */
export interface FstabEntry {
  readonly src: string;
  readonly path: string;
  readonly fstype: string;
  readonly opts: string;
  readonly dump: string;
  readonly passno: string;
}

export function withEntry(lines: readonly string[], entry: FstabEntry): readonly string[] {
  const wanted = [entry.src, entry.path, entry.fstype, entry.opts, entry.dump, entry.passno].map(escaped).join(' ');
  const isIt = (line: string): boolean => describes(line, entry.path, entry.src);
  if (!lines.some(isIt)) return [...lines, wanted];
  return lines.map((line) => (isIt(line) && fieldsOf(line).join(' ') !== wanted ? wanted : line));
}

export function withoutEntry(lines: readonly string[], path: string, src: string | undefined): readonly string[] {
  return lines.filter((line) => !describes(line, path, src));
}

/** The lines for one path, fit for a diff: the options and the source of a network share may hold a password. */
export function shownEntries(lines: readonly string[], path: string): string[] {
  return lines
    .filter((line) => describes(line, path, undefined))
    .map((line) =>
      fieldsOf(line)
        .join(' ')
        .replaceAll(/(\w*(?:pass|secret|key|token)\w*=|user(?:name)?=[^\s,%]*%)(?:,,|[^\s,])+/gi, '$1********')
        .replace(/(\/\/[^\s:/]*:)\S+@/, '$1********@'),
    );
}

/** Swap areas share the path `none`, so their sources tell them apart. */
function describes(line: string, path: string, src: string | undefined): boolean {
  const fields = fieldsOf(line);
  const [lineSource, linePath, lineType] = fields;
  if (fields.length < 4 || fields.length > 6 || linePath !== escaped(path)) return false;
  return path !== 'none' || lineType !== 'swap' || src === undefined || lineSource === escaped(src);
}

function fieldsOf(line: string): string[] {
  return line.replace(/(^|\s)#.*/, '').match(/\S+/g) ?? [];
}

function escaped(field: string): string {
  return field.replace(/[\\ \t\n&]/g, (sign) => `\\${sign.charCodeAt(0).toString(8).padStart(3, '0')}`);
}

export function unescaped(field: string): string {
  return field.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8)));
}
