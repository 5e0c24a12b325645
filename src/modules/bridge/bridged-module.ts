import { followedVersion } from '../../config/followed-version.js';
import type { HostReader, HostWriter } from '../../host/access.js';
import { dict, type Dict, type Fields } from '../../values/value.js';
import { defineModule, ModuleFailure, type Module, type TaskContext } from '../module.js';
import type { BridgedLocation } from '../resolve.js';
import { RunMemory } from '../run-memory.js';
import { remoteTmp, usersShell } from '../target-variable.js';
import { bundleOf, coreVersion, type Bundle } from './bundle.js';
import type { Launcher } from './launcher.js';
import { readModule, type ModuleFile } from './module-file.js';
import { chooseBackend, hasBackends } from './package-backend.js';
import { Places } from './places.js';
import { pythonLauncher } from './python-launcher.js';
import { moduleReply } from './reply.js';
import { sourceFor } from './source-file.js';
import { standaloneLauncher } from './standalone-launcher.js';

const RECREATED_WHEN_FIRED = ['containers.podman.podman_container', 'community.docker.docker_container'];
const AS_THE_USER = { usersCommand: true, unheard: true };

const moduleFiles = new RunMemory<ModuleFile>();
const sharedCodeKeys = new RunMemory<string>();
const bundles = new RunMemory<Bundle>();

/** A module that is not native, as one opaque change. In check mode the module itself says what it would do. */
export function bridgedModule(called: string, location: BridgedLocation): Module {
  return defineModule({
    name: location.name,
    args: {},
    takesOtherArguments: true,
    startsJobs: true,

    async inspect(_args, reader, task): Promise<Launcher> {
      if (task.otherArguments.has('_raw_params'))
        throw new ModuleFailure(`Action '${called}' does not support raw params.`);
      const otherArguments = new Map(task.otherArguments);
      const source = await sourceFor(location, reader, task);
      if (source !== undefined) otherArguments.set('src', source.path);
      if (!hasBackends(location))
        return { ...launcherOf(called, location, { ...task, otherArguments }), temporary: source?.temporary };
      for (const key of ['use', 'use_backend']) otherArguments.delete(key);
      return launcherOf(called, await chooseBackend(location, reader, task), { ...task, otherArguments });
    },

    plan: (_args, launcher, task) => ({
      result: {},
      changes: [
        {
          summary: `run ${called}`,
          opaque: true,
          predict: (reader) => call(called, launcher, reader.query.bind(reader)),
          apply: (writer) =>
            task.async ? callAsJob(called, launcher, writer, task) : call(called, launcher, writer.run.bind(writer)),
        },
      ],
    }),
  });
}

function launcherOf(called: string, { name, path }: BridgedLocation, task: TaskContext): Launcher {
  const { settings } = task;
  const places = new Places(task.search, settings);
  const module = moduleFiles.recall(settings, path, () => readModule(path));
  const forced = dict({ recreate: (task.reapply && RECREATED_WHEN_FIRED.includes(name)) || undefined });
  const args = new Map([...task.otherArguments, ...forced, ...internalArguments(called, places, task)]);
  if (module.convention !== 'python') return standaloneLauncher(called, module, args, task);
  const sharedCodeKey = sharedCodeKeys.recall(settings, places.key, () => places.sharedCodeKey);
  const bundle = bundles.recall(settings, `${path}\0${sharedCodeKey}`, () => bundleOf(name, module, places));
  return pythonLauncher(bundle, args, task);
}

function internalArguments(called: string, { core }: Places, task: TaskContext): Dict {
  return dict({
    _ansible_check_mode: task.checkMode,
    _ansible_no_log: task.noLog,
    _ansible_debug: false,
    _ansible_diff: task.wantsDiff,
    _ansible_verbosity: BigInt(task.settings.verbosity),
    _ansible_version: core === undefined ? followedVersion(task.settings).full : coreVersion(core),
    _ansible_module_name: called,
    _ansible_syslog_facility: 'LOG_USER',
    _ansible_selinux_special_fs: ['fuse', 'nfs', 'vboxsf', 'ramfs', '9p', 'vfat'],
    _ansible_socket: null,
    _ansible_shell_executable: usersShell(task),
    _ansible_keep_remote_files: false,
    _ansible_tmpdir: null,
    _ansible_remote_tmp: remoteTmp(task),
  });
}

async function call(called: string, launcher: Launcher, execute: HostReader['query']): Promise<Fields> {
  const { script, stdin, payload, server, interpreter, temporary } = launcher;
  const result = await execute(script, { stdin, payload, server, ...AS_THE_USER });
  if (temporary !== undefined) await execute(['rm', '-rf', '--', temporary], { leavesNothing: true });
  interpreter?.require(result, called);
  return moduleReply(result);
}

async function callAsJob(called: string, launcher: Launcher, writer: HostWriter, task: TaskContext): Promise<Fields> {
  const { payload, interpreter, script: command, stdin } = launcher;
  interpreter?.require(await writer.query(interpreter.find, AS_THE_USER), called);
  const { runJob } = await import('../jobs/run-job.js');
  return runJob({ command, stdin, payload, reading: { kind: 'module' } }, writer, task);
}
