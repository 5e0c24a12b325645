import { contentOf, inspectFile, type InspectedFile } from '../../host/files/inspect.js';
import { operand } from '../../host/files/paths.js';
import { runSteps, step } from '../../host/files/steps.js';
import { sh } from '../../host/script.js';
import { UTF8 } from '../../values/encoding.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { diffFields } from '../files/content-diff.js';
import { withFinalNewline } from '../files/edit/lines.js';
import { inspectedFields, pathFields } from '../files/path-fields.js';
import { writeChange } from '../files/plan-content.js';
import { defineEdit } from '../files/edit/in-turn.js';
import { ModuleFailure, type Change } from '../module.js';
import { isForHost, isSameKey, parseHostKey, withHashedHost, type HostKey } from './known-hosts-lines.js';

const ARGUMENTS = {
  name: arg.string().alias('host'),
  key: arg.string().optional(),
  path: arg.path().default('~/.ssh/known_hosts'),
  hash_host: arg.boolean().default(false),
  state: arg.oneOf('absent', 'present').default('present'),
};

type KnownHostsArguments = ArgumentsOf<typeof ARGUMENTS>;

export const knownHosts = defineEdit({
  name: 'ansible.builtin.known_hosts',
  args: ARGUMENTS,
  rules: [
    ({ values }) => (values.state === 'present' && !values.key ? 'No key specified when adding a host' : undefined),
    ({ values }) =>
      values.key && /\S+(\s+)?,(\s+)?/.test(String(values.name))
        ? 'Comma separated list of names is not supported. Please pass a single name to lookup in the known_hosts file.'
        : undefined,
  ],

  inspect: ({ path }, reader) => inspectFile(reader, path, { follow: true, content: true }),

  plan(args, file, task) {
    const text = UTF8.decode(contentOf(file) ?? Buffer.alloc(0));
    const edited = editHosts(text.match(/[^\n]*\n|[^\n]+/g) ?? [], args).join('');
    const diff = diffFields({
      before: text,
      after: edited,
      beforeHeader: file.status ? args.path : '/dev/null',
      afterHeader: args.path,
    });
    const result = { ...args, key: args.key ?? null, diff, ...inspectedFields(file) };
    if (edited === text && !(task.reapply && file.status)) return { result, changes: [], managedFiles: [file.path] };
    const write = writeChange(file, UTF8.encode(edited), { result: ({ status }) => pathFields(status) }, task);
    return { result, changes: args.key ? [write] : [keepOld(file), write], managedFiles: [file.path] };
  },
});

function editHosts(lines: readonly string[], { name, key, hash_host, state }: KnownHostsArguments): readonly string[] {
  const host = name.toLowerCase();
  const held = lines.map(parseHostKey).map((entry) => (entry && isForHost(entry, host) ? entry : undefined));
  // No key stands in for an authority or a revocation, so these go only when the task gives that very line.
  if (!key) return lines.filter((_, at) => !held[at] || held[at].marker);

  const given = key.split('\n').filter((line) => parseHostKey(line));
  const wantedLines = hash_host ? given.map((line) => withHashedHost(line, host)) : given;
  if (!given.some((line) => isForHost(required(line), host))) {
    throw new ModuleFailure('Host parameter does not match hashed host field in supplied key', { rc: 1n });
  }
  const wanted = wantedLines.map(required).filter((entry) => isForHost(entry, host));
  const isWanted = (entry: HostKey | undefined): boolean =>
    entry !== undefined && wanted.some((one) => isSameKey(one, entry));
  const missing = wanted.filter((one) => !held.some((entry) => entry && isSameKey(one, entry)));
  const isRival = (entry: HostKey | undefined): boolean =>
    entry !== undefined &&
    !entry.marker &&
    !isWanted(entry) &&
    missing.some(({ type, marker }) => !marker && type === entry.type);
  if (state === 'absent') return lines.filter((_, at) => !isWanted(held[at]) && !isRival(held[at]));
  if (missing.length === 0) return lines;
  const kept = lines.filter((_, at) => !isRival(held[at]));
  const added = wantedLines.filter((line) => !held.some((entry) => entry && isSameKey(required(line), entry)));
  return [...kept, ...added].map(withFinalNewline);
}

function required(line: string): HostKey {
  const entry = parseHostKey(line);
  if (!entry) throw new ModuleFailure(`not a line of known_hosts: ${line}`);
  return entry;
}

/** As `ssh-keygen -R` does. */
function keepOld({ path }: InspectedFile): Change {
  const file = operand(path);
  const copy = step(sh`rm -f ${file}.old && cp -p ${file} ${file}.old`, `cannot copy ${path}`);
  return { summary: `copy ${path} to ${path}.old`, apply: async (writer) => void (await runSteps(writer, [copy])) };
}
