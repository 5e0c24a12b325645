import { Writable } from 'node:stream';
import pLimit from 'p-limit';
import type { HostReader } from '../../../host/access.js';
import type { Entry } from '../../../host/files/listing.js';
import { sh } from '../../../host/script.js';
import { compilePattern } from '../../../values/regex.js';
import { splitAfterLineEnds, withPlainLineEnds } from '../edit/lines.js';
import { encodingNamed } from '../../../values/encoding.js';
import type { FindArguments } from './find-criteria.js';

const FILES_AT_ONCE = 64;
const LARGEST_READ_WHOLE = 1024 * 1024;

/** The entries whose content has `contains`. Python's patterns are matched here, so the files come to us. */
export async function withContent<Found extends Entry>(
  entries: readonly Found[],
  contains: string,
  args: FindArguments,
  reader: HostReader,
): Promise<Found[]> {
  const encoding = encodingNamed(args.encoding);
  const pattern = compilePattern(contains);
  const holds = (bytes: Buffer): boolean => {
    const text = withPlainLineEnds(encoding.decode(bytes));
    return args.read_whole_file ? !!pattern.search(text) : splitAfterLineEnds(text).some((line) => pattern.match(line));
  };
  // In UTF-16 and UTF-32 the byte of a line feed does not end a line.
  const byLines = !args.read_whole_file && !/utf[-_]?(16|32)/i.test(args.encoding ?? '');
  const search = async ({ word, status }: Entry): Promise<boolean> => {
    if (byLines && status.size > LARGEST_READ_WHOLE) {
      const scanner = new LineScanner(holds);
      await reader.query(sh`cat ${word}`, { stdout: scanner });
      return scanner.hasFound();
    }
    const { code, stdout } = await reader.query(sh`cat ${word}`);
    return code === 0 && holds(stdout);
  };
  const verdicts = await pLimit(FILES_AT_ONCE).map(entries, search);
  return entries.filter((_, index) => verdicts[index]);
}

/** Tests a stream some whole lines at a time. */
class LineScanner extends Writable {
  private found = false;
  private unfinished: Buffer[] = [];

  constructor(private readonly test: (lines: Buffer) => boolean) {
    super();
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    const end = chunk.lastIndexOf('\n') + 1;
    if (end > 0) {
      this.found ||= this.test(Buffer.concat([...this.unfinished, chunk.subarray(0, end)]));
      this.unfinished = [];
    }
    if (!this.found) this.unfinished.push(chunk.subarray(end));
    done();
  }

  hasFound(): boolean {
    return this.found || this.test(Buffer.concat(this.unfinished));
  }
}
