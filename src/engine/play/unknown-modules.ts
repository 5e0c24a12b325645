import { LoadError } from '../../errors/user-error.js';
import { BUILTIN, Places, splitName } from '../../modules/bridge/places.js';
import { routeOf } from '../../modules/bridge/routing.js';
import { nativeModule } from '../../modules/registry.js';
import { locateModule } from '../../modules/resolve.js';
import { builtinName } from '../../playbook/action.js';
import type { Sources } from '../../playbook/loading.js';
import type { PlayHead, Task } from '../../playbook/tree.js';
import { searchOf } from '../task/arguments.js';

/** Modules of ansible-core 2.20 that may not be native. Their names are right, whichever core is installed, if any. */
const CORE_MODULES = new Set(
  'apt_key dnf dnf5 expect iptables mount_facts rpm_key subversion sysvinit yum yum_repository'.split(' '),
);

export interface UnknownModule {
  readonly error: LoadError;
  /**
   * - `none`: the name is wrong, and the playbook is refused.
   * - `collection`: Ansible refuses the playbook until a collection is installed or updated. We run it, since roles
   *   name modules for other systems.
   * - `unknown`: Ansible may accept the playbook.
   */
  readonly cure: 'none' | 'collection' | 'unknown';
}

/** The modules that these tasks name and that cannot be found, whatever condition they stand behind. */
export function unknownModules(tasks: readonly Task[], play: PlayHead, sources: Sources): UnknownModule[] {
  const { settings } = sources;
  return tasks.flatMap((task) => {
    const { name, position, directive, templated } = task.action;
    if (directive || templated || nativeModule(name)) return [];
    const search = searchOf(task, play, sources);
    const location = locateModule(name, search, settings);
    if (location.kind !== 'missing' || location.isInstalled) return [];
    const error = new LoadError(location.reason, { position, hint: location.hint });
    return [{ error, cure: cureFor(name, new Places(search, settings)) }];
  });
}

export function refuseMisspeltModules(tasks: readonly Task[], play: PlayHead, sources: Sources): void {
  const misspelt = unknownModules(tasks, play, sources).find(({ cure }) => cure === 'none');
  if (misspelt) throw misspelt.error;
}

function cureFor(name: string, places: Places): UnknownModule['cure'] {
  const short = builtinName(name);
  if (splitName(short)) return 'collection';
  if (CORE_MODULES.has(short)) return 'unknown';
  // Only ansible-core knows which short names lead to a collection.
  if (places.core === undefined) return name.startsWith(`${BUILTIN}.`) ? 'none' : 'unknown';
  const isRouted = routeOf(places, BUILTIN, 'modules', short)?.redirect !== undefined;
  return isRouted || (name === short && places.search.collections.length > 0) ? 'collection' : 'none';
}
