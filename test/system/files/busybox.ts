import { execFileSync } from 'node:child_process';
import { temporaryFolder } from '../../support/project.js';

let applets: string | undefined;

/** A folder with BusyBox's applets and bash. As a host's whole `PATH`, it hides coreutils and Python. */
export function busyBoxApplets() {
  applets ??= install(temporaryFolder());
  return applets;
}

function install(folder: string) {
  const script =
    'busybox=$(command -v busybox) || { echo "these tests need busybox" >&2; exit 1; }; "$busybox" --install -s .; ln -s "$(command -v bash)" bash';
  execFileSync('sh', ['-ec', script], { cwd: folder });
  return folder;
}
