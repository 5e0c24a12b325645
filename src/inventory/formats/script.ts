import { basename } from 'node:path';
import { onFile } from '../../disk/file-error.js';
import { recorded } from '../../effects/evaluation.js';
import { LIMITS } from '../../errors/limits.js';
import { UserError } from '../../errors/user-error.js';
import { isRawDict, sourceText, type RawDict, type RawValue } from '../../values/raw-value.js';
import { canStart, isProgram } from '../../vault/is-program.js';
import { isJsonText } from '../../yaml/parse.js';
import type { InventoryContext } from '../context.js';
import type { Graph } from '../graph.js';
import type { Host } from '../group.js';
import type { Format } from './format.js';

export const script: Format = {
  readsFiles: true,
  isCertain: true,
  accepts: (path) => isProgram(path) && canStart(path),
  read(path, graph, context) {
    const listing = ask(path, ['--list'], context);
    const hosts = new Set(
      [...listing].flatMap(([name, body]) => (name === '_meta' ? [] : readGroup(String(name), body, graph))),
    );
    const meta = listing.get('_meta');
    const hostvars = isRawDict(meta) ? meta.get('hostvars') : undefined;
    for (const host of hosts) {
      const variables =
        hostvars === undefined
          ? ask(path, ['--host', host.name], context)
          : mapping(mapping(hostvars, '"hostvars"').get(host.name) ?? new Map(), `the variables of "${host.name}"`);
      graph.setVariables(host, variables);
    }
  },
};

/** Gives the hosts that the group names. */
function readGroup(name: string, body: RawValue, graph: Graph): Host[] {
  const group = graph.group(name);
  const sections = sectionsOf(name, body);
  const hosts = names(sections.get('hosts'), `"hosts" of "${name}"`).map((host) => graph.host(host));
  for (const host of hosts) group.addHost(host);
  if (sections.has('vars')) graph.setVariables(group, mapping(sections.get('vars'), `"vars" of "${name}"`));
  for (const child of names(sections.get('children'), `"children" of "${name}"`)) group.addChild(graph.group(child));
  return hosts;
}

/** Two short forms: a list is the group's hosts, and a mapping without sections is one host's variables. */
function sectionsOf(name: string, body: RawValue): RawDict {
  if (!isRawDict(body)) return new Map([['hosts', body]]);
  if (['hosts', 'vars', 'children'].some((section) => body.has(section))) return body;
  return new Map<string, RawValue>([
    ['hosts', [name]],
    ['vars', untrusted(body)],
  ]);
}

/** Ansible takes the templates of this short form for plain text. */
function untrusted(raw: RawValue): RawValue {
  if (isRawDict(raw)) return new Map(Array.from(raw, ([key, value]) => [key, untrusted(value)]));
  return Array.isArray(raw) ? raw.map(untrusted) : (sourceText(raw) ?? raw);
}

function names(value: RawValue | undefined, what: string): string[] {
  if (value === undefined) return [];
  const items = Array.isArray(value) ? value.map(sourceText) : [undefined];
  if (!items.every((item) => item !== undefined)) throw new UserError(`${what} must be a list of names`);
  return items;
}

function mapping(value: RawValue | undefined, what: string): RawDict {
  if (!isRawDict(value)) throw new UserError(`${what} must be a JSON object`);
  return value;
}

/** The script is one of the user's own files, so as in Ansible its text may hold templates. */
function ask(path: string, args: readonly string[], context: InventoryContext): RawDict {
  const call = [basename(path), ...args].join(' ');
  const { status, signal, stdout, stderr } = onFile('run', path, () => {
    const { spawnSync } = process.getBuiltinModule('node:child_process');
    const { cwd, env } = context.settings;
    const outcome = recorded(() =>
      spawnSync(path, args, { cwd, env, stdio: ['inherit'], encoding: 'utf8', maxBuffer: LIMITS.fileBytes }),
    );
    if (outcome.error) throw outcome.error;
    return outcome;
  });
  const remarks = stderr.trim() && `: ${stderr.trim()}`;
  if (status !== 0) throw new UserError(`"${call}" ended with ${signal ?? `exit code ${status}`}${remarks}`);
  if (remarks && context.settings.alwaysShowStderr) context.warn(`"${call}" said${remarks}`);
  if (args[0] === '--host' && stdout.trim() === '') return new Map();
  return mapping(isJsonText(stdout) ? context.files.parseText(call, stdout) : null, `the output of "${call}"`);
}
