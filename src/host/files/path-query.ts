import { randomUUID } from 'node:crypto';
import { UserError } from '../../errors/user-error.js';
import type { HostReader } from '../access.js';
import { lines, sh, type Script } from '../script.js';
import type { InspectOptions } from './inspect-options.js';
import { inspectionCall, inspectionScript, type InspectionScript } from './inspection-script.js';
import { operand } from './paths.js';
import { parseRecords, type Records } from './records.js';
import { STATUS_FORMATS } from './status.js';

/** What the host printed about one path. */
export interface PathInfo extends Records {
  readonly umask: number;
}

interface PathQuery {
  readonly path: string;
  readonly call: Script;
  readonly index: number;
}

/** The paths that are about to be inspected by one script, by the text of their calls. */
interface Batch {
  readonly queries: Map<string, PathQuery>;
  readonly answers: Promise<PathInfo[]>;
}

/** A batch is here only until the end of the current turn of the event loop. */
const unsent = new WeakMap<HostReader, Map<string, Batch>>();

/** Paths that are asked for together, such as those of a loop, share one query and one `stat`. */
export async function queryPath(reader: HostReader, path: string, options: InspectOptions): Promise<PathInfo> {
  const call = inspectionCall(path, options);
  const { queries, answers } = batchFor(reader, inspectionScript(options));
  const query = queries.get(call.text) ?? { path, call, index: queries.size };
  queries.set(call.text, query);
  const info = (await answers)[query.index];
  if (info === undefined) throw new UserError(`cannot inspect ${path}: the host's answer is cut short`);
  return info;
}

function batchFor(reader: HostReader, script: InspectionScript): Batch {
  const batches = unsent.get(reader) ?? new Map<string, Batch>();
  const key = script.definition.text;
  const open = batches.get(key);
  if (open) return open;
  const queries = new Map<string, PathQuery>();
  // This is after all pending promises, and still in the turn of the event loop whose queries travel together.
  const answers = new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve))).then(() => {
    batches.delete(key);
    return send(reader, script, [...queries.values()]);
  });
  unsent.set(reader, batches.set(key, { queries, answers }));
  return { queries, answers };
}

async function send(reader: HostReader, script: InspectionScript, queries: readonly PathQuery[]): Promise<PathInfo[]> {
  const separator = randomUUID();
  const calls =
    queries.length === 1 ? sh`s=; ${queries.map(({ call }) => call)}` : together(script, queries, separator);
  const { code, stdout, stderr } = await reader.query(lines([script.definition, sh`umask`, calls]));
  const afterUmask = stdout.indexOf('\n') + 1;
  const answers = splitAt(separator, stdout.subarray(afterUmask));
  if (code !== 0) {
    const reason = stderr.toString().trim() || `exit code ${code}`;
    throw new UserError(`cannot inspect ${queries[answers.length - 1]?.path}: ${reason}`);
  }
  const umask = Number.parseInt(stdout.toString('latin1', 0, afterUmask), 8);
  return answers.map((answer) => ({ ...parseRecords(answer), umask }));
}

/** If `stat` misses a path or is BSD's, its lines cannot be used, and `inspect` asks about each path alone. */
function together({ stat }: InspectionScript, queries: readonly PathQuery[], separator: string): Script {
  const paths = queries.map(({ path }) => operand(path));
  return sh`all=$(${stat} -c ${STATUS_FORMATS.gnu} ${paths} 2>/dev/null) || all=
next() { s=\${all%%${'\n'}*}; all=\${all#*${'\n'}}; "$@" || exit; printf ${separator}; }
${lines(queries.map(({ call }) => sh`next ${call}`))}`;
}

function splitAt(separator: string, bytes: Buffer): Buffer[] {
  const parts: Buffer[] = [];
  let start = 0;
  for (let end = bytes.indexOf(separator); end >= 0; end = bytes.indexOf(separator, start)) {
    parts.push(bytes.subarray(start, end));
    start = end + separator.length;
  }
  return [...parts, bytes.subarray(start)];
}
