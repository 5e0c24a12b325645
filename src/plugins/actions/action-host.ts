import { readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { onFile } from '../../disk/file-error.js';
import type { HostWriter } from '../../host/access.js';
import { stdoutText, succeeded } from '../../host/command-result.js';
import { sh } from '../../host/script.js';
import { diffFields } from '../../modules/files/content-diff.js';
import type { Effect, TaskContext } from '../../modules/module.js';
import { locateModule } from '../../modules/resolve.js';
import { applyCall, planCall } from '../../modules/run-module.js';
import { makeScratchFolder, withHome } from '../../modules/shell-paths.js';
import { remoteTmp } from '../../modules/target-variable.js';
import { isTruthy } from '../../values/truth.js';
import { fromLiteral, type Dict } from '../../values/value.js';
import type { VariableQuestion } from '../lent-variables.js';
import { decodeDict, encode, type Wire } from '../transit.js';

interface CallQuestion {
  /** A `task` may go through an action plugin in turn. A `module` runs on the host, and finds its `src` there. */
  readonly about: 'module' | 'task';
  readonly name: string;
  readonly args: Wire;
  readonly checkMode: boolean;
  readonly isAsync: boolean;
}

type HostQuestion =
  | CallQuestion
  | { readonly about: 'command'; readonly command: string; readonly stdin: string }
  | { readonly about: 'put' | 'fetch'; readonly local: string; readonly remote: string }
  | { readonly about: 'is-native'; readonly name: string }
  | { readonly about: 'temporary-folder' | 'reset' };

export type ActionQuestion = HostQuestion | VariableQuestion;

/** What the modules that a plugin calls ask of the engine. */
export interface Gathered {
  readonly effects: Effect[];
  readonly managedFiles: string[];
}

/** The modules whose `src` is on the controller when a task calls them, and on the host when an action does. */
const TAKE_A_SOURCE = /^ansible\.builtin\.(copy|unarchive|assemble)$/;

/** Does on a task's host what its action plugin asks for, all of it as the task's `become` user. */
export class ActionHost {
  hasChanged = false;
  private readonly folders: string[] = [];

  constructor(
    private readonly writer: HostWriter,
    private readonly task: TaskContext,
    private readonly gathered: Gathered,
  ) {}

  async answer(question: HostQuestion): Promise<unknown> {
    const { writer, task } = this;
    switch (question.about) {
      case 'module':
      case 'task':
        return encode(await this.call(question));
      case 'command': {
        const options = { stdin: Buffer.from(question.stdin, 'base64'), usersCommand: true, unheard: true };
        const { code, stdout, stderr } = await writer.run(sh`eval ${question.command}`, options);
        return [code, stdout.toString('base64'), stderr.toString('base64')];
      }
      case 'put': {
        const stdin = onFile('read', question.local, () => readFileSync(question.local));
        const outcome = await writer.run(sh`cat >${withHome(question.remote)}`, { stdin, leavesNothing: true });
        return void succeeded(outcome, `writing ${question.remote}`);
      }
      case 'fetch': {
        const outcome = await writer.query(sh`cat <${withHome(question.remote)}`);
        const { stdout } = succeeded(outcome, `reading ${question.remote}`);
        return onFile('write', question.local, () => writeFileSync(question.local, stdout));
      }
      case 'is-native':
        return locateModule(question.name, task.search, task.settings).kind === 'native';
      case 'temporary-folder':
        return this.makeFolder();
      case 'reset':
        return writer.disconnect();
    }
  }

  /** It never throws, so that it hides no earlier failure. What it cannot remove goes when the host's shell ends. */
  async cleanUp(): Promise<void> {
    if (this.folders.length === 0) return;
    await this.writer.run(['rm', '-rf', '--', ...this.folders], { leavesNothing: true }).catch(() => undefined);
  }

  private async makeFolder(): Promise<string> {
    const made = await this.writer.query(makeScratchFolder(remoteTmp(this.task)));
    const folder = stdoutText(succeeded(made, 'making a temporary directory')).replace(/\n$/, '');
    this.folders.push(folder);
    await this.writer.query(sh`:`, { temporary: [folder] });
    return folder;
  }

  private async call({ about, name, args, checkMode, isAsync }: CallQuestion): Promise<Dict> {
    const { writer, gathered } = this;
    const search = { ...this.task.search, skipsActionPlugins: about === 'module' };
    const task = { ...this.task, search, checkMode, async: isAsync ? this.task.async : undefined };
    const given = new Map([...decodeDict(args)].filter(([, value]) => value !== null));
    const location = locateModule(name, search, task.settings);
    const native = location.kind === 'native' ? location.entry.name : '';
    const called = about === 'module' ? await this.asNativeCall(native, name, given) : name;
    // The write-ahead for durable handlers was made before the plugin started.
    const outcome = await applyCall(await planCall(called, given, writer, task), writer, {
      beforeChange: async () => {},
    });
    gathered.effects.push(...outcome.effects);
    gathered.managedFiles.push(...outcome.managedFiles);
    this.hasChanged ||= outcome.result.get('changed') === true;
    if (outcome.showsResult && about === 'task') outcome.result.set('_ansible_verbose_always', true);
    const diffs = outcome.diffs.map(diffFields);
    const [first, second] = diffs;
    if (first) outcome.result.set('diff', fromLiteral(second ? diffs : first));
    return outcome.result;
  }

  /** A native module stands for an action and its module together, and lacks the module's private arguments. */
  private async asNativeCall(native: string, name: string, args: Dict): Promise<string> {
    if (native === 'ansible.builtin.command') {
      const usesShell = isTruthy(args.get('_uses_shell') ?? false);
      args.delete('_uses_shell');
      return usesShell ? 'ansible.builtin.shell' : name;
    }
    if (TAKE_A_SOURCE.test(native)) args.set('remote_src', true);
    const baseName = args.get('_original_basename');
    if (native === '' || typeof baseName !== 'string') return name;
    args.delete('_original_basename');
    const key = args.has('dest') ? 'dest' : 'path';
    const path = args.get(key);
    if (typeof path !== 'string' || native === 'ansible.builtin.unarchive' || args.get('state') === 'directory')
      return name;
    if (path.endsWith('/') && native === 'ansible.builtin.copy') {
      // The module makes a missing directory, and names the file as its source is named.
      args.set('src', await this.renamed(args.get('src'), posix.basename(baseName)));
      args.set(key, posix.join(path, posix.dirname(baseName), '/'));
    } else if ((await this.writer.query(sh`[ -d ${withHome(path)} ]`)).code === 0)
      args.set(key, posix.join(path, baseName));
    return name;
  }

  private async renamed(source: unknown, name: string): Promise<string> {
    const path = posix.join(await this.makeFolder(), name);
    succeeded(
      await this.writer.run(['cp', '-p', '--', String(source), path], { leavesNothing: true }),
      `copying ${name}`,
    );
    return path;
  }
}
