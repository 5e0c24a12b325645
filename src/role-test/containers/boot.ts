import { UserError } from '../../errors/user-error.js';
import { outputTail } from '../program.js';
import type { Platform } from '../scenario/scenario.js';
import type { Engine } from './engine.js';
import type { Image } from './image.js';

/** How a container is started. */
export interface Boot {
  readonly flags: readonly string[];
  readonly command: readonly string[];
  readonly isSystemd: boolean;
}

const BOOT_SECONDS = 120;
const IDLE = ['-c', 'trap exit TERM; while :; do sleep 3600 & wait; done'];
/** From this release Docker can give a plain container the writable cgroups that systemd needs. */
const DOCKER_WITH_WRITABLE_CGROUPS = 28;

// `--wait` fails until systemd listens, and old releases lack it. A unit that needs privileges leaves it degraded.
const AWAIT_SYSTEMD = `
  while :; do
    state=$(systemctl is-system-running 2>/dev/null)
    case $state in running | degraded) exit 0 ;; maintenance | stopping) echo "systemd is in the state $state" >&2; exit 1 ;; esac
    sleep 0.1
  done`;

export function bootOf(platform: Platform, image: Image, engine: Engine): Boot {
  const asked = platform.command === 'image' ? image.command : (platform.command ?? []);
  if (asked.length === 0) {
    if (image.systemd === undefined) return { flags: ['--entrypoint=sh'], command: IDLE, isSystemd: false };
    return { flags: ['--entrypoint=', ...systemdFlags(platform, engine)], command: [image.systemd], isSystemd: true };
  }
  const isSystemd = image.systemd !== undefined && asked.some((word) => /(^|\/)(systemd|init)$/.test(word));
  const flags = isSystemd ? systemdFlags(platform, engine) : [];
  return { flags, command: platform.command === 'image' ? [] : asked, isSystemd };
}

function systemdFlags({ options }: Platform, engine: Engine): string[] {
  if (engine.name === 'podman') return ['--systemd=always'];
  const given = options.flatMap(({ words }) => words);
  const isMounted = (path: string): boolean => given.some((word) => new RegExp(`[=:]${path}([:,]|$)`).test(word));
  const hasCgroups = given.includes('--privileged') || isMounted('/sys/fs/cgroup');
  return [
    '--env=container=docker',
    ...['/run', '/run/lock'].filter((path) => !isMounted(path)).map((path) => `--tmpfs=${path}:exec`),
    ...(!hasCgroups && engine.majorVersion >= DOCKER_WITH_WRITABLE_CGROUPS
      ? ['--security-opt=writable-cgroups=true']
      : []),
  ];
}

/** Waits until a started container takes commands, and until its systemd has started all that it is going to. */
export async function awaitBoot(
  engine: Engine,
  container: string,
  what: string,
  boot: Boot,
  signal: AbortSignal,
): Promise<void> {
  const timeout = AbortSignal.timeout(BOOT_SECONDS * 1000);
  const options = { signal: AbortSignal.any([signal, timeout]) };
  const finished = await engine
    .script(container, boot.isSystemd ? AWAIT_SYSTEMD : ':', [], options)
    .catch((error: unknown) => {
      if (signal.aborted || !timeout.aborted) throw error;
      throw new UserError(`${what} did not boot: systemd was still starting after ${BOOT_SECONDS} s`);
    });
  if (finished.code === 0) return;
  const state = await engine.attempt([
    'container',
    'inspect',
    '--format={{.State.Running}} {{.State.ExitCode}}',
    container,
  ]);
  const [running, code] = state.stdout.trim().split(' ');
  const log = outputTail(await engine.attempt(['logs', '--tail=5', container]), 5);
  const why = running === 'false' ? `its command ended with code ${code}` : outputTail(finished);
  const needsCgroups = boot.isSystemd && engine.name === 'docker' && engine.majorVersion < DOCKER_WITH_WRITABLE_CGROUPS;
  throw new UserError(`${what} did not boot: ${why}${log ? `, after it said:\n${log}` : ''}`, {
    hint: needsCgroups
      ? `systemd in a plain container needs podman, or Docker ${DOCKER_WITH_WRITABLE_CGROUPS} or later`
      : undefined,
  });
}
