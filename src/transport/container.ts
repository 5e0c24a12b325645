import type { Link } from './link.js';
import { openProcess } from './process.js';

export interface ContainerSettings {
  readonly executable: string;
  /** Options of the client itself, such as `--host`. */
  readonly clientArguments: readonly string[];
  readonly container: string;
  readonly user: string | undefined;
}

/** A running container, through `podman exec` or `docker exec`. */
export function containerLink({ executable, clientArguments, container, user }: ContainerSettings): Link {
  const exec = [executable, ...clientArguments, 'exec', '-i', ...(user ? [`--user=${user}`] : []), '--', container];
  return { open: (words) => openProcess([...exec, ...words], { carrier: true }), close: () => undefined };
}
