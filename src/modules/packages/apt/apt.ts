import type { HostReader } from '../../../host/access.js';
import type { Fields } from '../../../values/value.js';
import { rule } from '../../argument-rules.js';
import { defineModule, ModuleFailure, type Change, type Plan, type TaskContext } from '../../module.js';
import { plannedLater } from '../../planned-later.js';
import { aptGetChange, type Verb } from './apt-get.js';
import { APT_ARGUMENTS, type AptArguments } from './arguments.js';
import { readCacheTime, readHostTime, updateCache } from './cache.js';
import { downloadedDebChange, planDebs, surveyDebs, type DebSurvey } from './deb.js';
import { namesUnknown, planPackages } from './plan-packages.js';
import { printedBy, runApt } from './run-apt.js';
import { parseSpec, type PackageSpec } from './spec.js';
import { surveyPackages, type Survey } from './survey.js';

interface AptState {
  readonly cacheTime: number;
  readonly updates: boolean;
  readonly packages: Survey | undefined;
  readonly debs: DebSurvey | undefined;
}

export const apt = defineModule({
  name: 'ansible.builtin.apt',
  args: APT_ARGUMENTS,
  rules: [
    rule.exclusive('deb', 'package', 'upgrade'),
    ({ values: { deb, state } }) => (deb && state !== 'present' ? 'deb only supports state=present' : undefined),
  ],

  async inspect(args, reader, { reapply }): Promise<AptState> {
    const { deb, cache_valid_time: validSeconds } = args;
    const specs = specsOf(args);
    const alwaysUpdates = asksForUpdate(args) && (validSeconds <= 0 || (reapply && specs.length === 0));
    const [cacheTime, now, packages, debs] = await Promise.all([
      readCacheTime(reader),
      validSeconds > 0 ? readHostTime(reader) : 0,
      specs.length > 0 ? surveyPackages(reader, specs, args, !alwaysUpdates) : undefined,
      deb && !deb.includes('://') ? surveyDebs(reader, deb) : undefined,
    ]);
    const isStale = validSeconds > 0 && cacheTime + validSeconds < now;
    return { cacheTime, updates: alwaysUpdates || isStale || needsFirstUpdate(args, packages), packages, debs };
  },

  plan(args, state, task) {
    const work = planWork(args, state, task);
    const changes = [
      ...(args.clean ? [cleanChange(args, work === undefined, task)] : []),
      ...(state.updates ? [updateChange(args, state.cacheTime, work === undefined, task)] : []),
      ...(work?.changes ?? []),
    ];
    const result = { cache_updated: false, cache_update_time: BigInt(state.cacheTime), ...work?.result };
    return { result, changes, warnings: ignoredTidying(args, work) };
  },
});

function asksForUpdate({ update_cache, cache_valid_time }: AptArguments): boolean {
  return update_cache === true || cache_valid_time > 0;
}

function upgradesAll({ package: names = [], state }: AptArguments): boolean {
  if (state !== 'latest' || !names.includes('*')) return false;
  if (names.every((name) => name === '*')) return true;
  throw new ModuleFailure('unable to install additional packages when upgrading all installed packages');
}

function specsOf(args: AptArguments): PackageSpec[] {
  return upgradesAll(args) ? [] : (args.package ?? []).map(parseSpec);
}

/** Ansible updates the cache to install its own python3-apt, so playbooks work on a host whose lists are empty. */
function needsFirstUpdate(args: AptArguments, survey: Survey | undefined): boolean {
  if (!survey || args.update_cache === false || !args.auto_install_module_deps || args.state === 'absent') return false;
  return survey.status.installedVersion('python3-apt') === undefined && namesUnknown(specsOf(args), survey);
}

/** What the task does besides updating and cleaning the cache, if anything. */
function planWork(args: AptArguments, { updates, packages, debs }: AptState, task: TaskContext): Plan | undefined {
  const only = (...changes: Change[]): Plan => ({ result: {}, changes });
  if (debs) return planDebs(debs, args, task);
  if (args.deb) return only(downloadedDebChange(args.deb, args, task));
  const verb = verbForAll(args);
  if (verb) return only(aptGetChange({ verb }, args, task));
  if (!packages) return undefined;

  const specs = specsOf(args);
  const planFrom = (survey: Survey): Plan => only(...planPackages(specs, survey, args, task));
  if (packages.settled || !updates) return planFrom(packages);
  const planAfterUpdate = async (reader: HostReader): Promise<Plan> =>
    planFrom(await surveyPackages(reader, specs, args));
  return only(plannedLater(`make ${args.package?.join(', ')} ${args.state}`, planAfterUpdate));
}

function verbForAll(args: AptArguments): Verb | undefined {
  if (args.upgrade === 'dist' || args.upgrade === 'full') return 'dist-upgrade';
  if (args.upgrade === 'safe' || args.upgrade === 'yes' || upgradesAll(args)) return 'upgrade';
  if (args.package?.length || args.clean || asksForUpdate(args)) return undefined;
  return args.autoclean ? 'autoclean' : args.autoremove ? 'autoremove' : undefined;
}

/** A playbook that Ansible has run for years must not start to remove packages. */
function ignoredTidying(args: AptArguments, work: Plan | undefined): string[] {
  const ignored = [
    ...(args.autoremove && (!work || verbForAll(args) === 'autoclean') ? ['autoremove'] : []),
    ...(args.autoclean && verbForAll(args) !== 'autoclean' ? ['autoclean'] : []),
  ];
  return ignored.map(
    (name) => `${name} does nothing beside this task's other arguments, as in Ansible. Give it a task of its own.`,
  );
}

/** An update is a change only in a task that does nothing else, and only if it brought something new. */
function updateChange(args: AptArguments, before: number, isAlone: boolean, task: TaskContext): Change {
  return {
    summary: 'update the lists of packages',
    predict: () => ({ changed: isAlone, cache_updated: true }),
    async apply(writer) {
      await updateCache(writer, args, { lockSeconds: args.lock_timeout, signal: task.signal });
      const after = await readCacheTime(writer);
      return {
        changed: isAlone && after !== before,
        cache_updated: after !== before,
        cache_update_time: BigInt(after),
      };
    },
  };
}

function cleanChange(args: AptArguments, isAlone: boolean, task: TaskContext): Change {
  const words = ['apt-get', 'clean'];
  const result: Fields = isAlone ? { msg: '', stdout: '', stderr: '' } : { changed: false };
  return {
    summary: 'remove downloaded packages',
    predict: () => result,
    async apply(writer) {
      printedBy(words, await runApt(writer, words, { lockSeconds: args.lock_timeout, signal: task.signal }));
      return result;
    },
  };
}
