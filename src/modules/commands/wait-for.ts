import { setTimeout as delay } from 'node:timers/promises';
import type { HostReader } from '../../host/access.js';
import { inspectFile } from '../../host/files/inspect.js';
import { compileHostPattern } from '../../values/regex.js';
import type { Fields } from '../../values/value.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { Backoff } from '../backoff.js';
import { inspectedFields } from '../files/path-fields.js';
import { defineModule, ModuleFailure, type TaskContext } from '../module.js';
import { addressesOf, TCP_STATES, tcpConnections } from './connections.js';
import { probeFromHere, probeFromHost } from './port-probe.js';

const ARGUMENTS = {
  host: arg.string().default('127.0.0.1'),
  port: arg.integer().optional(),
  path: arg.path().optional(),
  state: arg.oneOf('absent', 'drained', 'present', 'started', 'stopped').default('started'),
  search_regex: arg.string().optional(),
  timeout: arg.integer().default(300),
  connect_timeout: arg.integer().default(5),
  delay: arg.integer().default(0),
  sleep: arg.integer().optional(),
  exclude_hosts: arg.list(arg.string()).optional(),
  active_connection_states: arg
    .list(arg.oneOf(...TCP_STATES))
    .default(['ESTABLISHED', 'FIN_WAIT1', 'FIN_WAIT2', 'SYN_RECV', 'SYN_SENT', 'TIME_WAIT']),
  msg: arg.string().optional(),
};
type Arguments = ArgumentsOf<typeof ARGUMENTS>;

interface Condition {
  /** Gives what to add to the result, once the condition is met. */
  check(secondsLeft: number): Promise<Fields | undefined>;
  readonly awaited: string;
}

export const waitFor = defineModule({
  name: 'ansible.builtin.wait_for',
  args: ARGUMENTS,

  async inspect(args, reader, task): Promise<Fields> {
    if (task.checkMode) return { skipped: true, msg: 'remote module (wait_for) does not support check mode' };
    const complaint = complaintOf(args);
    if (complaint !== undefined) throw new ModuleFailure(complaint, { elapsed: 0n });
    const start = performance.now();
    const elapsed = (): bigint => BigInt(Math.floor((performance.now() - start) / 1000));
    const condition = await conditionOf(args, reader, task);
    await rest(args.delay + (condition ? 0 : args.timeout), task);
    const found = condition ? await watch(condition, start + args.timeout * 1000, args, task) : {};
    if (!found)
      throw new ModuleFailure(args.msg ?? `Timeout when waiting for ${condition?.awaited}`, { elapsed: elapsed() });
    const { state, port, path = null, search_regex = null } = args;
    const asked = { state, port: port === undefined ? null : BigInt(port), path, search_regex };
    return { ...asked, match_groups: [], match_groupdict: {}, elapsed: elapsed(), ...found };
  },

  plan: (_args, result) => ({ result, changes: [] }),
});

function complaintOf({ port, path, state, exclude_hosts }: Arguments): string | undefined {
  if (port && path) return 'port and path parameter can not both be passed to wait_for';
  if (port !== undefined && (port < 0 || port > 65535)) return `${port} is not the number of a port`;
  if (path && (state === 'stopped' || state === 'drained')) {
    return `state=${state} should only be used for checking a port in the wait_for module`;
  }
  return exclude_hosts && state !== 'drained' ? 'exclude_hosts should only be with state=drained' : undefined;
}

async function rest(seconds: number, { signal }: TaskContext): Promise<void> {
  // A timer may fire a millisecond early by the clock, and `elapsed` is rounded down.
  if (seconds > 0) await delay(seconds * 1000 + 2, undefined, { signal });
}

async function watch(
  condition: Condition,
  deadline: number,
  { sleep }: Arguments,
  task: TaskContext,
): Promise<Fields | undefined> {
  const backoff = new Backoff((sleep ?? 1) * 1000, task.signal, sleep === undefined ? undefined : Infinity);
  for (;;) {
    const found = await condition.check(Math.max(1, Math.ceil((deadline - performance.now()) / 1000)));
    if (found || performance.now() >= deadline) return found;
    await backoff.pause(deadline);
  }
}

async function conditionOf(args: Arguments, reader: HostReader, task: TaskContext): Promise<Condition | undefined> {
  if (args.path) return fileCondition(args.path, args, reader, task);
  if (!args.port) return undefined;
  return args.state === 'drained' ? drainCondition(args, reader) : portCondition(args.port, args, reader, task);
}

function fileCondition(
  path: string,
  { state, search_regex }: Arguments,
  reader: HostReader,
  task: TaskContext,
): Condition {
  const regex = state === 'absent' ? undefined : search_regex;
  return {
    awaited:
      state === 'absent' ? `${path} to be absent.` : regex ? `search string ${regex} in ${path}` : `file ${path}`,
    async check() {
      const file = await inspectFile(reader, path, { follow: true, content: Boolean(regex) });
      if (file.accessError) throw new ModuleFailure(`Failed to stat ${path}, ${file.accessError}`);
      if (state === 'absent') return file.status ? undefined : {};
      const match =
        file.status && (regex ? await task.evaluate(() => matchIn(file.content?.toString() ?? '', regex)) : {});
      return match && { ...match, ...inspectedFields(file) };
    },
  };
}

function portCondition(port: number, args: Arguments, reader: HostReader, task: TaskContext): Condition {
  const { host, connect_timeout, state } = args;
  const wantsClosed = state === 'stopped' || state === 'absent';
  const regex = wantsClosed ? undefined : args.search_regex;
  const probe = task.target().connection === 'local' ? probeFromHere : probeFromHost;
  let unmatched = 0;
  return {
    awaited: `${regex ? `search string ${regex} in ` : ''}${host}:${port}${wantsClosed ? ' to stop.' : ''}`,
    async check(secondsLeft) {
      // Most servers greet at once. One that does not is given longer each time.
      const listen = !regex ? 'no' : unmatched === 0 ? 'briefly' : Math.min(2 ** (unmatched - 1), secondsLeft);
      const connectSeconds = Math.max(1, Math.min(connect_timeout, secondsLeft));
      const said = await probe({ host, port, connectSeconds, listen }, reader);
      if (said === undefined) return wantsClosed ? {} : undefined;
      unmatched++;
      if (wantsClosed) return undefined;
      return regex ? task.evaluate(() => matchIn(said, regex)) : {};
    },
  };
}

async function drainCondition(args: Arguments, reader: HostReader): Promise<Condition> {
  const [own = [], ...excluded] = await Promise.all(
    [args.host, ...(args.exclude_hosts ?? [])].map((name) => addressesOf(name, reader)),
  );
  const anyAddress = own.includes('0.0.0.0') || own.includes('::');
  return {
    awaited: `${args.host}:${args.port} to drain`,
    async check() {
      const isBusy = (await tcpConnections(reader)).some(
        ({ localAddress, localPort, remoteAddress, state }) =>
          localPort === args.port &&
          args.active_connection_states.includes(state) &&
          (anyAddress || own.includes(localAddress)) &&
          !excluded.flat().includes(remoteAddress),
      );
      return isBusy ? undefined : {};
    },
  };
}

function matchIn(text: string, regex: string): Fields | undefined {
  const pattern = compileHostPattern(regex, { multiline: true, ascii: true });
  const groups = pattern.search(text)?.groups.map((group) => group ?? null);
  if (groups === undefined) return undefined;
  const named = Array.from(pattern.groupNames, ([name, number]) => [name, groups[number] ?? null] as const);
  return { match_groups: groups.slice(1), match_groupdict: new Map(named) };
}
