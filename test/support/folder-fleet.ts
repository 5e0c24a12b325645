import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './project.js';

// Stands in for `podman exec -i -- NAME WORDS`.
const CLIENT = `#!/bin/sh
machine=\${0%/*}/$4
shift 4
cd "$machine/home" && HOME=$machine/home TMPDIR=$machine/tmp exec "$@"
`;

/** Machines that need no root. Each has a home and a temporary directory of its own, and starts in that home. */
export class FolderFleet {
  private readonly folder = temporaryFolder();
  private readonly client = join(this.folder, 'client');

  constructor(readonly names = ['m1', 'm2', 'm3']) {
    writeFileSync(this.client, CLIENT, { mode: 0o755 });
    for (const name of names) {
      for (const part of ['home', 'tmp']) mkdirSync(join(this.folder, name, part), { recursive: true });
    }
  }

  /** An INI inventory with the machines in the group `fleet`. */
  get inventory() {
    const variables = `ansible_connection=podman\nansible_podman_executable=${this.client}`;
    return `[fleet]\n${this.names.join('\n')}\n\n[fleet:vars]\n${variables}\n`;
  }

  /** A path in a machine's home. */
  path(name: string, ...parts: string[]) {
    return join(this.folder, name, 'home', ...parts);
  }
}
