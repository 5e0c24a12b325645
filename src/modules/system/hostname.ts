import type { HostReader } from '../../host/access.js';
import { record, recordOutput } from '../../host/files/records.js';
import { sh } from '../../host/script.js';
import type { Fields } from '../../values/value.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { defineModule, ModuleFailure, type Change, type TaskContext } from '../module.js';
import { lacksProgram, nameArgument, queryRecords, recordAnswer, recordPrograms, runProgram } from './programs.js';
import { assignedValue, readTextFile, withAssignment, writeLines, type TextFile } from './text-file.js';

const ARGUMENTS = {
  name: nameArgument(),
  use: arg.oneOf('alpine', 'debian', 'generic', 'openrc', 'redhat', 'sles', 'systemd').optional(),
};

type HostnameArguments = ArgumentsOf<typeof ARGUMENTS>;

/** Where a system without systemd keeps its name: as the whole file, or as a variable in it. */
const STORES = {
  redhat: { path: '/etc/sysconfig/network', variable: 'HOSTNAME', quote: '' },
  openrc: { path: '/etc/conf.d/hostname', variable: 'hostname', quote: '"' },
  sles: { path: '/etc/HOSTNAME' },
  plain: { path: '/etc/hostname' },
} as const;

interface Names {
  /** `undefined` where `hostnamectl` keeps the names. */
  readonly file: TextFile | undefined;
  readonly found: ReadonlyMap<string, string>;
}

const LONGEST_NAME = 64;
const READING = 'reading the host name';

// Python's `getfqdn` asks the resolver for the address of the name, and then for the names of that address.
const FULL_NAME = sh`node=$(uname -n) || exit; ${record('node', sh`"$node"`)}
set -- $(getent ahosts "$node" 2>/dev/null); [ $# = 0 ] || { ${recordOutput('names', sh`getent hosts "$1"`)}; }`;

export const hostname = defineModule({
  name: 'ansible.builtin.hostname',
  args: ARGUMENTS,
  rules: [
    ({ values }) =>
      /^[^\s"`$\\]+$/.test(String(values.name)) ? undefined : `"${values.name}" cannot be the name of a host`,
  ],
  inspect: inspectNames,

  plan(args, { file, found }, task) {
    const { name } = args;
    const changes = file ? planFile(args, file, found, task) : planSystemd(name, found, task);
    return {
      result: { name, ansible_facts: factsOf(name, found) },
      changes: changes.map((change) => refreshingFacts(change, name)),
    };
  },
});

async function inspectNames({ use }: HostnameArguments, reader: HostReader): Promise<Names> {
  const asksSystemd = use === 'systemd' || use === 'debian';
  const mayBeSystemd = asksSystemd || use === undefined || use === 'generic';
  const askSystemd = sh`if ${mayBeSystemd ? (asksSystemd ? sh`true` : sh`[ -d /run/systemd/system ]`) : sh`false`} && static=$(hostnamectl --static status); then
${record('static', sh`"$static"`)}; ${recordAnswer('transient', sh`hostnamectl --transient status`)}; fi`;
  const [found, file] = await Promise.all([
    queryRecords(reader, READING, [askSystemd, recordPrograms('hostnamectl'), FULL_NAME]),
    readTextFile(reader, storeOf(use).path),
  ]);
  if (found.has('static')) return { file: undefined, found };
  if (use === 'systemd')
    throw found.has('hostnamectl')
      ? new ModuleFailure('hostnamectl cannot tell the name of the host')
      : lacksProgram('hostnamectl');
  return { file, found };
}

function storeOf(use: HostnameArguments['use']): (typeof STORES)[keyof typeof STORES] {
  return STORES[use === 'redhat' || use === 'openrc' || use === 'sles' ? use : 'plain'];
}

function planSystemd(name: string, found: ReadonlyMap<string, string>, { reapply }: TaskContext): Change[] {
  if (name.length > LONGEST_NAME)
    throw new ModuleFailure(
      `name cannot be longer than ${LONGEST_NAME} characters on systemd servers, try a shorter name`,
    );
  const [stored, running] = [found.get('static'), found.get('transient')?.trim()];
  const set = (...kinds: string[]): Change => naming(['hostnamectl', ...kinds, 'set-hostname', name]);
  // NetworkManager would set the running name back to the stored one, so that goes first.
  const changes = [
    ...(stored !== name || reapply ? [set('--pretty', '--static')] : []),
    ...(running !== name ? [set('--transient')] : []),
  ];
  return withDiff(changes, running === name ? stored : running, name);
}

function planFile(
  { name, use }: HostnameArguments,
  file: TextFile,
  found: ReadonlyMap<string, string>,
  task: TaskContext,
): Change[] {
  const store = storeOf(use);
  const stored = ('variable' in store ? assignedValue(file.lines, store.variable) : file.text.trim()) ?? '';
  const lines =
    'variable' in store
      ? withAssignment(file.lines, store.variable, `${store.variable}=${store.quote}${name}${store.quote}`)
      : [name];
  // Under the other strategies Ansible leaves the running name until the next boot.
  const running = store === STORES.plain ? found.get('node') : name;
  const changes = [
    ...(running !== name ? [naming(['hostname', name])] : []),
    // In a container the file is a mount point, which cannot be renamed over.
    ...(stored !== name || task.reapply ? [writeLines(file, lines, task, { unsafe_writes: true })] : []),
  ];
  return withDiff(changes, running === name ? stored : running, name);
}

function naming(words: readonly string[]): Change {
  return { summary: words.join(' '), apply: async (writer) => void (await runProgram(writer, { words })) };
}

function withDiff(changes: readonly Change[], before: string | undefined, after: string): Change[] {
  const diff = { before: `hostname = ${before}\n`, after: `hostname = ${after}\n` };
  return changes.map((change, at) => ({ ...change, diff: at === 0 ? diff : undefined }));
}

function refreshingFacts(change: Change, name: string): Change {
  return {
    ...change,
    async apply(writer) {
      await change.apply(writer);
      return { ansible_facts: factsOf(name, await queryRecords(writer, READING, [FULL_NAME])) };
    },
  };
}

function factsOf(name: string, found: ReadonlyMap<string, string>): Fields {
  const [, ...names] = (found.get('names') ?? '').split('\n', 1)[0]?.split(/\s+/) ?? [];
  const fqdn = names.find((candidate) => candidate.includes('.')) ?? names[0] ?? found.get('node') ?? name;
  return {
    ansible_hostname: name.split('.', 1)[0],
    ansible_nodename: name,
    ansible_fqdn: fqdn,
    ansible_domain: fqdn.split('.').slice(1).join('.'),
  };
}
