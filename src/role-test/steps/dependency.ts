import { existsSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { collectionFolder } from '../../config/collections.js';
import { displayPath } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { toText } from '../../values/print.js';
import { isDict, type Value } from '../../values/value.js';
import { parseYaml } from '../../yaml/parse.js';
import { outputTail, runProgram, type ProgramOptions } from '../program.js';
import type { Place } from '../request.js';
import { plain, readSource } from '../section.js';
import type { StepContext } from './context.js';

type Kind = 'role' | 'collection';

/** Installs what the requirements name and the search paths lack, in the first folder of each, which is the run's own. */
export async function installDependencies(context: StepContext): Promise<void> {
  const { scenario, runner, terminal, request } = context;
  const [{ dependency }, { settings }] = [scenario, runner];
  const environment = {
    ANSIBLE_ROLES_PATH: settings.rolesPath.join(delimiter),
    ANSIBLE_COLLECTIONS_PATH: settings.collectionsPath.join(delimiter),
    ...dependency.environment,
  };
  const options = { environment, signal: request.signal };
  if (dependency.kind === 'shell') {
    const finished = await runProgram(['sh', '-c', dependency.command], placeOf(context), options);
    if (finished.code !== 0) throw new UserError(`the dependency command failed: ${outputTail(finished, 5)}`);
    return terminal.say(finished.stdout.trimEnd());
  }
  for (const file of dependency.files) {
    for (const kind of ['role', 'collection'] as const) await install(kind, file, dependency.flags, options, context);
  }
}

async function install(
  kind: Kind,
  file: string,
  flags: readonly string[],
  options: ProgramOptions,
  context: StepContext,
): Promise<void> {
  const { terminal } = context;
  const wanted = requirements(file, kind);
  const missing = wanted.filter((name) => !isInstalled(kind, name, context));
  if (missing.length === 0) {
    if (wanted.length > 0) terminal.say(`Already installed: ${wanted.join(', ')}`);
    return;
  }
  const finished = await runProgram(
    ['ansible-galaxy', kind, 'install', '-r', file, ...flags],
    placeOf(context),
    options,
  );
  if (finished.code === 0) return terminal.say((finished.stdout + finished.stderr).trimEnd());
  const why =
    finished.code === undefined
      ? 'ansible-galaxy is not installed'
      : `ansible-galaxy failed: ${outputTail(finished, 3)}`;
  const message = `these ${kind}s of ${displayPath(file)} are missing: ${missing.join(', ')}; ${why}`;
  const hint = `put them in a directory of ANSIBLE_${kind.toUpperCase()}S_PATH`;
  // Many modules of collections are native, so a missing collection may never be needed.
  if (kind === 'collection' || flags.includes('--ignore-errors')) terminal.warn({ message, hint });
  else throw new UserError(message, { hint });
}

function placeOf({ role, runner: { settings } }: StepContext): Place {
  return { cwd: role.folder, env: settings.env };
}

/** A bare list is one of roles. */
function requirements(path: string, kind: Kind): string[] {
  const file = readSource(path);
  const document = plain(parseYaml(file), { file, offset: 0 });
  const entries = isDict(document) ? document.get(`${kind}s`) : kind === 'role' ? document : null;
  return Array.isArray(entries) ? entries.map((entry) => installedName(entry, kind)) : [];
}

/** A role may be written `source,version,name`, and is named after its source unless it says otherwise. */
function installedName(entry: Value, kind: Kind): string {
  const written = isDict(entry) ? ['name', 'role', 'src', 'include'].map((key) => entry.get(key)).find(Boolean) : entry;
  const [source = '', , name] = toText(written ?? '').split(',');
  // The address of a repository may hold a password.
  if (kind === 'collection') return source.replace(/\/\/[^/]*@/, '//');
  return name ?? basename(source).replace(/\.(git|tar\.gz)$/, '');
}

function isInstalled(kind: Kind, name: string, { role, runner: { settings } }: StepContext): boolean {
  if (kind === 'collection') return collectionFolder(settings, role.folder, name) !== undefined;
  return role.names.includes(name) || settings.rolesPath.some((folder) => existsSync(join(folder, name)));
}
