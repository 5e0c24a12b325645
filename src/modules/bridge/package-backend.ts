import type { HostReader } from '../../host/access.js';
import { stdoutText } from '../../host/command-result.js';
import { sh } from '../../host/script.js';
import { toText } from '../../values/print.js';
import { ModuleFailure, type TaskContext } from '../module.js';
import type { BridgedLocation } from '../resolve.js';
import { BUILTIN, Places } from './places.js';

const MODULE_BY_BACKEND: ReadonlyMap<string, string> = new Map(
  Object.entries({ yum: 'yum', yum3: 'yum', yum4: 'dnf', dnf: 'dnf', dnf4: 'dnf', dnf5: 'dnf5' }),
);

const FIND_BACKEND = sh`
  case $(readlink -f /usr/bin/dnf) in *dnf5) printf dnf5; exit ;; esac
  if [ ! -e /usr/bin/dnf ] && [ -e /usr/bin/yum ]; then printf yum; else printf dnf; fi`;

export function hasBackends({ name }: BridgedLocation): boolean {
  return name === `${BUILTIN}.dnf` || name === `${BUILTIN}.yum`;
}

/** `dnf` and `yum` each stand for the module of the package manager that the host has, or that `use_backend` names. */
export async function chooseBackend(
  asked: BridgedLocation,
  reader: HostReader,
  task: TaskContext,
): Promise<BridgedLocation> {
  const given = toText(task.otherArguments.get('use_backend') ?? task.otherArguments.get('use') ?? 'auto');
  const known = given === 'auto' ? task.fact('pkg_mgr') : given;
  const backend = known === undefined ? stdoutText(await reader.query(FIND_BACKEND)) : toText(known);
  const name = MODULE_BY_BACKEND.get(backend);
  if (name === undefined) throw new ModuleFailure(`${asked.name} cannot work with the package manager "${backend}"`);
  const path = new Places(task.search, task.settings).moduleOf(BUILTIN, name);
  if (path === undefined)
    throw new ModuleFailure(`the host needs the module ${name}, which the installed ansible-core lacks`);
  return { kind: 'bridged', name: `${BUILTIN}.${name}`, path };
}
