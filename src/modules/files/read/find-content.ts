import { Writable } from 'node:stream';
import pLimit from 'p-limit';
import { UserError } from '../../../errors/user-error.js';
import type { HostReader } from '../../../host/access.js';
import type { Entry } from '../../../host/files/listing.js';
import { sh } from '../../../host/script.js';
import { compileHostPattern } from '../../../values/regex.js';
import { splitAfterLineEnds, withPlainLineEnds } from '../edit/lines.js';
import { encodingNamed, type Encoding } from '../../../values/encoding.js';
import type { FindArguments } from './find-criteria.js';

const FILES_AT_ONCE = 64;
const LARGEST_READ_WHOLE = 1024 * 1024;

/** Whether a text has what is looked for. `undecodable` if a fault of its encoding comes before any match. */
type Verdict = 'found' | 'undecodable' | undefined;

const UNDECODED = /[\udc80-\udcff]/u;

/** The entries whose content has `contains`. Python's patterns are matched here, so the files come to us. */
export async function searchContent<Found extends Entry>(
  entries: readonly Found[],
  contains: string,
  args: FindArguments,
  reader: HostReader,
): Promise<{ found: Found[]; faults: Map<Found, string> }> {
  const pattern = compileHostPattern(contains);
  const encoding = encodingOrFault(args.encoding);
  if (encoding instanceof UserError)
    return { found: [], faults: new Map(entries.map((entry) => [entry, encoding.message])) };
  const judge = (bytes: Buffer): Verdict => {
    const text = withPlainLineEnds(encoding.decode(bytes));
    for (const part of args.read_whole_file ? [text] : splitAfterLineEnds(text)) {
      if (UNDECODED.test(part)) return 'undecodable';
      if (args.read_whole_file ? pattern.search(part) : pattern.match(part)) return 'found';
    }
    return undefined;
  };
  // In UTF-16 and UTF-32 the byte of a line feed does not end a line.
  const byLines = !args.read_whole_file && !/utf[-_]?(16|32)/i.test(args.encoding ?? '');
  const search = async ({ word, status }: Entry): Promise<Verdict> => {
    if (byLines && status.size > LARGEST_READ_WHOLE) {
      const scanner = new LineScanner(judge);
      await reader.query(sh`cat ${word}`, { stdout: scanner });
      return scanner.conclude();
    }
    const { code, stdout } = await reader.query(sh`cat ${word}`);
    return code === 0 ? judge(stdout) : undefined;
  };
  const verdicts = await pLimit(FILES_AT_ONCE).map(entries, search);
  const judged = (verdict: Verdict): Found[] => entries.filter((_, index) => verdicts[index] === verdict);
  const fault = ({ path }: Found): string =>
    `Failed to read the file ${path} due to an encoding error. current encoding: ${args.encoding ?? 'utf-8'}`;
  return { found: judged('found'), faults: new Map(judged('undecodable').map((entry) => [entry, fault(entry)])) };
}

function encodingOrFault(name: string | undefined): Encoding | UserError {
  try {
    return encodingNamed(name);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** Judges a stream some whole lines at a time. */
class LineScanner extends Writable {
  private verdict: Verdict;
  private unfinished: Buffer[] = [];

  constructor(private readonly judge: (lines: Buffer) => Verdict) {
    super();
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    const end = chunk.lastIndexOf('\n') + 1;
    if (end > 0) {
      this.verdict ??= this.judge(Buffer.concat([...this.unfinished, chunk.subarray(0, end)]));
      this.unfinished = [];
    }
    if (!this.verdict) this.unfinished.push(chunk.subarray(end));
    done();
  }

  conclude(): Verdict {
    return this.verdict ?? this.judge(Buffer.concat(this.unfinished));
  }
}
