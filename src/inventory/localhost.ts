import { interpreterOf } from '../config/core-python.js';
import { installedCore } from '../config/installed-core.js';
import type { Settings } from '../config/settings.js';
import type { Graph } from './graph.js';
import type { Host } from './group.js';

const LOCAL_NAMES = ['localhost', '127.0.0.1', '::1'];

/** The controller answers to all its names: as the host that the inventory has for it, or else as an implicit one. */
export class Localhost {
  private implicit: Host | undefined;

  constructor(private readonly settings: Settings) {}

  find(name: string, graph: Graph): Host | undefined {
    if (!LOCAL_NAMES.includes(name)) return undefined;
    const listed = LOCAL_NAMES.map((local) => graph.hosts.get(local)).find((host) => host !== undefined);
    return listed ?? (this.implicit ??= implicitHost(name, this.settings));
  }
}

export function isLocalName(name: string): boolean {
  return LOCAL_NAMES.includes(name);
}

/** The Python that Ansible itself would run on. It need not exist. */
export function controllerPython({ settings }: { readonly settings: Settings }): string {
  return interpreterOf(installedCore(settings) ?? '', settings.env);
}

function implicitHost(name: string, settings: Settings): Host {
  const variables = new Map([
    ['ansible_python_interpreter', controllerPython({ settings })],
    ['ansible_connection', 'local'],
  ]);
  return { name, variables, given: [], groups: new Set() };
}
