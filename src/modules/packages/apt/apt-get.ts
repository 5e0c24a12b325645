import type { Fields } from '../../../values/value.js';
import type { Change, TaskContext } from '../../module.js';
import type { AptArguments } from './arguments.js';
import { APT_ENVIRONMENT, printedBy, runAptGet, type AptRun, type Printed } from './run-apt.js';

export type Verb =
  'install' | 'build-dep' | 'satisfy' | 'remove' | 'upgrade' | 'dist-upgrade' | 'autoremove' | 'autoclean';

export interface AptGetCall {
  readonly verb: Verb;
  readonly options?: readonly string[];
  readonly operands?: readonly string[];
}

const DID_NOTHING = /^0 upgraded, 0 newly installed, 0 to remove and \d+ not upgraded\.$(?!\n\d+ not fully installed)/m;

/** A run of apt-get, which check mode simulates. It counts as a change if apt-get says that it did something. */
export function aptGetChange(call: AptGetCall, args: AptArguments, task: TaskContext): Change {
  const { verb, options = [], operands = [] } = call;
  const words = (...more: string[]): string[] => [
    'apt-get',
    '-y',
    ...more,
    ...optionsFor(verb, args),
    ...options,
    verb,
    ...(operands.length > 0 ? ['--', ...operands] : []),
  ];
  const report = (printed: Printed): Fields => ({
    ...printed,
    changed: verb === 'autoclean' ? /^Del /m.test(printed.stdout) : !DID_NOTHING.test(printed.stdout),
    msg: verb.endsWith('upgrade') ? printed.stdout : undefined,
    diff: task.wantsDiff ? { prepared: summaryIn(printed.stdout) } : undefined,
  });
  return {
    summary: ['apt-get', verb, ...operands].join(' '),
    async predict(reader) {
      const simulation = words('--simulate');
      return report(printedBy(simulation, await reader.query(simulation, { environment: APT_ENVIRONMENT })));
    },
    apply: async (writer) => report(await runAptGet(writer, words(), aptRunOf(args, task))),
  };
}

/** For a command that runs packages' scripts. */
export function aptRunOf(args: AptArguments, { signal }: TaskContext): AptRun {
  return { lockSeconds: args.lock_timeout, policyCode: args.policy_rc_d, signal };
}

export function dpkgOptions({ dpkg_options }: AptArguments): string[] {
  return dpkg_options.split(',').flatMap((option) => (option.trim() ? `--${option.trim()}` : []));
}

function optionsFor(verb: Verb, args: AptArguments): string[] {
  const removes = verb === 'remove' || verb === 'autoremove';
  const installs = verb === 'install' || verb === 'build-dep' || verb === 'satisfy';
  const fetches = installs || verb.endsWith('upgrade');
  const flags = {
    '--force-yes': args.force,
    '--purge': removes && args.purge,
    '--auto-remove': args.autoremove && ['install', 'remove', 'upgrade', 'dist-upgrade'].includes(verb),
    '--allow-change-held-packages': args.allow_change_held_packages,
    '--with-new-pkgs': verb === 'upgrade',
    '--only-upgrade': verb === 'install' && args.only_upgrade,
    '--fix-broken': verb === 'install' && args.state === 'fixed',
    '--no-remove': fetches && args.fail_on_autoremove,
    '--allow-unauthenticated': fetches && args.allow_unauthenticated,
    '--allow-downgrades': fetches && args.allow_downgrade,
    '--install-recommends': installs && args.install_recommends === true,
    '--no-install-recommends': installs && args.install_recommends === false,
  };
  return [
    ...dpkgOptions(args).flatMap((option) => ['-o', `Dpkg::Options::=${option}`]),
    ...Object.entries(flags).flatMap(([flag, isSet]) => (isSet ? flag : [])),
    ...(fetches && args.default_release ? ['-t', args.default_release] : []),
  ];
}

/** The lines in which apt-get says what it is about to do. */
function summaryIn(output: string): string {
  return /^Reading state information.*\n([^]*?^\d+ upgraded, .*)/m.exec(output)?.[1] ?? output;
}
