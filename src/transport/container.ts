import type { Controller, Link } from './link.js';
import { openProcess } from './process.js';

export interface ContainerSettings {
  readonly executable: string;
  /** Options of the client itself, such as `--host`. */
  readonly clientArguments: readonly string[];
  /** The container's name or id. */
  readonly address: string;
  readonly user?: string | undefined;
  readonly workingFolder?: string | undefined;
  readonly privileged?: boolean | undefined;
}

/** A running container, through `podman exec` or `docker exec`. */
export function containerLink(settings: ContainerSettings, { cwd, env }: Controller): Link {
  const { executable, clientArguments, address, user, workingFolder, privileged } = settings;
  const options = [
    ...(user ? [`--user=${user}`] : []),
    ...(workingFolder ? [`--workdir=${workingFolder}`] : []),
    ...(privileged ? ['--privileged'] : []),
  ];
  const exec = [executable, ...clientArguments, 'exec', '-i', ...options, '--', address];
  return { open: (words) => openProcess([...exec, ...words], { cwd, env, carrier: true }), close: () => undefined };
}
