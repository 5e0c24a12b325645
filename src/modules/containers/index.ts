import type { ModuleEntry } from '../entry.js';

export const CONTAINER_MODULES: readonly ModuleEntry[] = [
  {
    name: 'community.docker.docker_container',
    aliases: ['community.general.docker_container'],
    load: async () => (await import('./docker-container.js')).dockerContainer,
  },
  {
    name: 'containers.podman.podman_container',
    load: async () => (await import('./podman-container.js')).podmanContainer,
  },
];
