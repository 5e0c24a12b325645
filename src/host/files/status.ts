import { UserError } from '../../errors/user-error.js';
import { sh, type Script } from '../script.js';

export type FileType = 'file' | 'directory' | 'link' | 'fifo' | 'socket' | 'block' | 'character';

/** What `stat` says of one file. Times are seconds since 1970; BusyBox gives no fractions. */
export interface FileStatus {
  readonly type: FileType;
  /** The permission bits, with set-id and sticky. */
  readonly mode: number;
  readonly size: number;
  readonly uid: number;
  readonly gid: number;
  /** `undefined` if no account has that number. */
  readonly owner: string | undefined;
  readonly group: string | undefined;
  readonly inode: bigint;
  readonly device: bigint;
  readonly links: number;
  readonly blocks: number;
  readonly blockSize: number;
  readonly deviceMajor: number;
  readonly deviceMinor: number;
  readonly accessed: number;
  readonly modified: number;
  readonly changed: number;
}

/** The same fields for `stat -c` of coreutils, uutils and BusyBox, and for `stat -f` of BSD and macOS. */
export interface StatFormats {
  readonly gnu: string;
  readonly bsd: string;
}

/** Scripts rely on the size coming first and the two names last. */
export const STATUS_FORMATS: StatFormats = {
  gnu: '%s:%f:%u:%g:%i:%d:%h:%b:%o:%t:%T:%.9X:%.9Y:%.9Z:%U:%G',
  bsd: '%z:%Xp:%u:%g:%i:%d:%l:%b:%k:%XHr:%XLr:%Fa:%Fm:%Fc:%Su:%Sg',
};

export const HAS_GNU_STAT: Script = sh`stat -c %s / >/dev/null 2>&1`;

/** Runs a script with the options for GNU's `stat`. If that fails, runs it again with those that the host's takes. */
export function withStat(script: (options: readonly string[]) => Script, { gnu, bsd } = STATUS_FORMATS): Script {
  const first = script(['-c', gnu]);
  return sh`{ { ${first}; } 2>/dev/null || if ${HAS_GNU_STAT}; then ${first}; else ${script(['-f', bsd])}; fi; }`;
}

/** Sets `$s` to the line that `parseStatus` reads, or fails. `path` is a word of the shell. */
export function readStatus(path: Script, stat: readonly string[] = ['stat']): Script {
  return withStat((options) => sh`s=$(${stat} ${options} ${path})`);
}

const STATUS_LINE = /^\d+:[\da-f]+:(?:\d+:){7}(?:[\da-f]+:){2}(?:-?\d+(?:[.,]\d+)?:){3}[^:]*:[^:]*$/;

const TYPE_BY_BITS: Readonly<Record<number, FileType>> = {
  0o01: 'fifo',
  0o02: 'character',
  0o04: 'directory',
  0o06: 'block',
  0o12: 'link',
  0o14: 'socket',
};

export function parseStatus(line: string): FileStatus {
  if (!STATUS_LINE.test(line)) throw new UserError(`cannot read what the host's stat printed: ${line}`);
  const fields = line.split(':');
  const text = (index: number): string => fields[index] ?? '';
  const decimal = (index: number): number => Number(text(index).replace(',', '.'));
  const hex = (index: number): number => Number.parseInt(text(index), 16);
  // For a number without an account, BSD prints the number, and macOS puts that in parentheses.
  const name = (index: number, id: string): string | undefined =>
    ['UNKNOWN', id, `(${id})`].includes(text(index)) ? undefined : text(index);
  return {
    size: decimal(0),
    type: TYPE_BY_BITS[hex(1) >> 12] ?? 'file',
    mode: hex(1) & 0o7777,
    uid: decimal(2),
    gid: decimal(3),
    inode: BigInt(text(4)),
    device: BigInt(text(5)),
    links: decimal(6),
    blocks: decimal(7),
    blockSize: decimal(8),
    deviceMajor: hex(9),
    deviceMinor: hex(10),
    accessed: decimal(11),
    modified: decimal(12),
    changed: decimal(13),
    owner: name(14, text(2)),
    group: name(15, text(3)),
  };
}

/** A mode as results show it: `0644`, or `04755`. */
export function modeText(mode: number): string {
  return `0${mode.toString(8).padStart(3, '0')}`;
}
