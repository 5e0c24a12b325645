import { randomUUID } from 'node:crypto';
import { UserError } from '../../errors/user-error.js';
import type { HostReader } from '../access.js';
import { lines, sh, type Script } from '../script.js';
import type { InspectOptions } from './inspect-options.js';
import { lookingAt, methodFor, type Method } from './inspection-script.js';
import { operand } from './paths.js';
import { parseRecords, type Records } from './records.js';
import { STATUS_FORMAT } from './status.js';

/** What the host printed about one path. */
export interface Sighting extends Records {
  readonly umask: number;
}

interface Look {
  readonly path: string;
  readonly call: Script;
}

/** The paths that are about to be looked at by one method. */
interface Round {
  readonly looks: Look[];
  readonly sightings: Promise<Sighting[]>;
}

const gathering = new WeakMap<HostReader, Map<string, Round>>();

/** Paths that are asked for together, such as those of a loop, share one query and one `stat`. */
export async function lookAt(reader: HostReader, path: string, options: InspectOptions): Promise<Sighting> {
  const call = lookingAt(path, options);
  const { looks, sightings } = roundFor(reader, methodFor(options));
  const twin = looks.findIndex((look) => look.call.text === call.text);
  const index = twin < 0 ? looks.push({ path, call }) - 1 : twin;
  const sighting = (await sightings)[index];
  if (sighting === undefined) throw new UserError(`cannot inspect ${path}: the host's answer is cut short`);
  return sighting;
}

function roundFor(reader: HostReader, method: Method): Round {
  const rounds = gathering.get(reader) ?? new Map<string, Round>();
  const key = method.definition.text;
  const open = rounds.get(key);
  if (open) return open;
  const looks: Look[] = [];
  // This is after all pending promises, and still in the turn of the event loop whose queries travel together.
  const sightings = new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve))).then(() => {
    rounds.delete(key);
    return takeLooks(reader, method, looks);
  });
  gathering.set(reader, rounds.set(key, { looks, sightings }));
  return { looks, sightings };
}

async function takeLooks(reader: HostReader, method: Method, looks: readonly Look[]): Promise<Sighting[]> {
  const separator = randomUUID();
  const calls = looks.length === 1 ? sh`s=; ${looks.map(({ call }) => call)}` : together(method, looks, separator);
  const { code, stdout, stderr } = await reader.query(lines([method.definition, sh`umask`, calls]));
  const afterUmask = stdout.indexOf('\n') + 1;
  const answers = splitAt(separator, stdout.subarray(afterUmask));
  if (code !== 0) throw new UserError(`cannot inspect ${looks[answers.length - 1]?.path}: ${stderr.toString().trim()}`);
  const umask = Number.parseInt(stdout.toString('latin1', 0, afterUmask), 8);
  return answers.map((answer) => ({ ...parseRecords(answer), umask }));
}

/** If `stat` misses a path, its lines cannot be told apart, and `look` asks about each path alone. */
function together({ stat }: Method, looks: readonly Look[], separator: string): Script {
  const paths = looks.map(({ path }) => operand(path));
  return sh`all=$(${stat} -c ${STATUS_FORMAT} ${paths} 2>/dev/null) || all=
next() { s=\${all%%${'\n'}*}; all=\${all#*${'\n'}}; "$@" || exit; printf ${separator}; }
${lines(looks.map(({ call }) => sh`next ${call}`))}`;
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
