import { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import pLimit from 'p-limit';
import { UserError } from '../../../errors/user-error.js';
import type { HostReader } from '../../../host/access.js';
import { succeeded } from '../../../host/command-result.js';
import type { Entry } from '../../../host/files/listing.js';
import { inBatches } from '../../../host/files/paths.js';
import { sh } from '../../../host/script.js';
import { encodingNamed, type Encoding } from '../../../values/encoding.js';
import { compileHostPattern } from '../../../values/regex.js';
import type { TaskContext } from '../../module.js';
import { splitAfterLineEnds, withPlainLineEnds } from '../edit/lines.js';
import type { FindArguments } from './find-criteria.js';

const BATCHES_AT_ONCE = 16;
const BYTES_A_BATCH = 2 * 1024 * 1024;
const UNREADABLE = 71;

/** Whether a text has what is looked for. `undecodable` if an error of its encoding comes before any match. */
type Finding = 'found' | 'undecodable' | 'unreadable' | undefined;
type Matcher = (bytes: Buffer) => Finding;

const UNDECODED = /[\udc80-\udcff]/u;

/** The entries whose content has `contains`. Python's patterns are matched here, so the files come to us. */
export async function searchContent<Found extends Entry>(
  entries: readonly Found[],
  contains: string,
  args: FindArguments,
  reader: HostReader,
  task: TaskContext,
): Promise<{ found: Found[]; faults: Map<Found, string> }> {
  const encoding = encodingOrError(args.encoding);
  if (encoding instanceof UserError)
    return { found: [], faults: new Map(entries.map((entry) => [entry, encoding.message])) };
  const match = matcherFor(contains, encoding, args.read_whole_file);
  // In UTF-16 and UTF-32 the byte of a line feed does not end a line.
  const byLines = !args.read_whole_file && !/utf[-_]?(16|32)/i.test(args.encoding ?? '');

  const searchOne = async ({ path, word }: Entry): Promise<Finding> => {
    const scanner = byLines ? new LineScanner((bytes) => task.evaluate(() => match(bytes))) : undefined;
    const script = sh`cat ${word} || { [ -r ${word} ] || [ ! -e ${word} ] || exit ${UNREADABLE}; [ ! -e ${word} ]; }`;
    const result = await reader.query(script, { stdout: scanner });
    if (result.code === UNREADABLE) return 'unreadable';
    succeeded(result, `reading ${path}`);
    return scanner ? scanner.conclude() : task.evaluate(() => match(result.stdout));
  };
  const search = async (batch: readonly Entry[]): Promise<Finding[]> => {
    const contents = await readTogether(batch, reader);
    return contents ? task.evaluate(() => contents.map(match)) : pLimit(1).map(batch, searchOne);
  };
  const findings = (await pLimit(BATCHES_AT_ONCE).map(batchesOf(entries), search)).flat();
  const having = (finding: Finding): Found[] => entries.filter((_, index) => findings[index] === finding);
  const reasons = {
    unreadable: ': Permission denied',
    undecodable: ` due to an encoding error. current encoding: ${args.encoding ?? 'utf-8'}`,
  };
  const faults = (['unreadable', 'undecodable'] as const).flatMap((finding) =>
    having(finding).map((entry) => [entry, `Failed to read the file ${entry.path}${reasons[finding]}`] as const),
  );
  return { found: having('found'), faults: new Map(faults) };
}

function encodingOrError(name: string | undefined): Encoding | UserError {
  try {
    return encodingNamed(name);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

function matcherFor(contains: string, encoding: Encoding, isWhole: boolean): Matcher {
  const pattern = compileHostPattern(contains);
  return (bytes) => {
    const text = withPlainLineEnds(encoding.decode(bytes));
    const mayFail = UNDECODED.test(text);
    for (const part of isWhole ? [text] : splitAfterLineEnds(text)) {
      if (mayFail && UNDECODED.test(part)) return 'undecodable';
      if (isWhole ? pattern.search(part) : pattern.match(part)) return 'found';
    }
    return undefined;
  };
}

/** In their order. A file that fills a batch is alone in one. */
function batchesOf(entries: readonly Entry[]): Entry[][] {
  const batches: Entry[][] = [];
  let bytes = Infinity;
  for (const entry of entries) {
    bytes += entry.status.size;
    if (bytes <= BYTES_A_BATCH) batches.at(-1)?.push(entry);
    else {
      batches.push([entry]);
      bytes = entry.status.size;
    }
  }
  return batches.flatMap((batch) => inBatches(batch));
}

/** One `cat` for all. There is no answer for a large file, or if their sizes do not add up, as under `/proc`. */
async function readTogether(batch: readonly Entry[], reader: HostReader): Promise<Buffer[] | undefined> {
  const total = batch.reduce((sum, { status }) => sum + status.size, 0);
  if (total > BYTES_A_BATCH) return undefined;
  // Without `dd`, each small file would travel in a packet of its own. If `cat` fails, bytes are missing.
  const { code, stdout } = await reader.query(sh`cat ${batch.map(({ word }) => word)} | dd ibs=65536 obs=65536`);
  if (code !== 0 || stdout.length !== total) return undefined;
  let end = 0;
  return batch.map(({ status }) => stdout.subarray(end, (end += status.size)));
}

/** Searches a stream some whole lines at a time. */
class LineScanner extends Writable {
  private finding: Finding;
  private readonly unsearched: Buffer[] = [];

  constructor(private readonly search: (lines: Buffer) => Promise<Finding>) {
    super();
    // The query or `conclude` reports it, whichever is waiting.
    this.on('error', () => {});
  }

  override _write(chunk: Buffer, _encoding: string, done: (error?: Error) => void): void {
    this.take(chunk).then(() => done(), done);
  }

  async conclude(): Promise<Finding> {
    await finished(this.end());
    return this.finding ?? this.search(Buffer.concat(this.unsearched));
  }

  private async take(chunk: Buffer): Promise<void> {
    if (this.finding) return;
    const end = chunk.lastIndexOf('\n') + 1;
    const lines = end > 0 && Buffer.concat([...this.unsearched.splice(0), chunk.subarray(0, end)]);
    this.unsearched.push(chunk.subarray(end));
    if (lines) this.finding = await this.search(lines);
  }
}
