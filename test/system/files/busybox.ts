import { execFileSync } from 'node:child_process';
import { temporaryFolder } from '../../support/project.js';

let applets: string | undefined;

/** A folder with BusyBox's applets and these other programs. As a host's whole `PATH`, it hides coreutils and Python. */
export function busyBoxApplets() {
  applets ??= install(temporaryFolder(), ['busybox', 'bash', 'file', 'git', 'ssh-keygen']);
  return applets;
}

function install(folder: string, programs: string[]) {
  const script = `for name; do ln -s "$(command -v "$name")" "$name" || { echo "these tests need $name" >&2; exit 1; }; done
./busybox --install -s .`;
  execFileSync('sh', ['-ec', script, 'sh', ...programs], { cwd: folder });
  return folder;
}
