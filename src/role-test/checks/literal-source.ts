import { dirname } from 'node:path';
import { attempt } from '../../errors/attempt.js';
import type { Position } from '../../errors/position.js';
import type { UserError } from '../../errors/user-error.js';
import { nativeModule } from '../../modules/registry.js';
import type { Task } from '../../playbook/tree.js';
import { requireFile, type Subfolder } from '../../template/search-path.js';
import { templateServices } from '../../template/services.js';
import { createTemplater } from '../../template/templater.js';
import type { RawValue } from '../../values/raw-value.js';
import { SourceDict } from '../../yaml/source-nodes.js';

/** The modules that read a file on the controller: the arguments that may name it, and where it is looked for. */
const READERS = new Map<string, readonly [readonly string[], Subfolder]>([
  ['ansible.builtin.template', [['src'], 'templates']],
  ['ansible.builtin.copy', [['src'], 'files']],
  ['ansible.builtin.unarchive', [['src'], 'files']],
  ['ansible.builtin.include_vars', [['file', '_raw_params'], 'vars']],
]);

export interface LiteralSource {
  readonly name: string;
  /** Its path, or why there is none. */
  readonly found: string | UserError;
}

/** The qualified name of a task's module, if that is a native one. */
export function moduleOf({ action }: Task): string | undefined {
  return action.directive || action.templated ? undefined : nativeModule(action.name)?.name;
}

/** The file that a task names by a literal relative path. */
export function literalSource(task: Task, playbookFolder: string): LiteralSource | undefined {
  const [keys = [], subfolder = '.'] = READERS.get(moduleOf(task) ?? '') ?? [];
  const { args, argsTemplate } = task.action;
  const key = keys.find((candidate) => args.has(candidate));
  const name = key === undefined ? undefined : args.get(key);
  const mayBeRemote =
    (args.get('remote_src') ?? false) !== false ||
    args.has('copy') ||
    argsTemplate !== undefined ||
    task.scope.moduleDefaults.size > 0;
  if (
    key === undefined ||
    typeof name !== 'string' ||
    /^($|[/~])|:\/\//.test(name) ||
    (mayBeRemote && subfolder === 'files')
  )
    return undefined;

  const searched = [task.scope.role?.folder ?? playbookFolder, dirname(task.position.file.path)];
  const variables = new Map<string, RawValue>([
    ['ansible_search_path', searched],
    ['playbook_dir', playbookFolder],
  ]);
  const templater = createTemplater(
    { get: (variable) => variables.get(variable), names: () => variables.keys() },
    templateServices({ cwd: playbookFolder, env: {} }),
  );
  const found = attempt(() => requireFile(templater, subfolder, name.trim()));
  if (typeof found !== 'string') found.position = argumentPosition(task, key);
  return { name, found };
}

export function argumentPosition({ source, action }: Task, name: string): Position {
  const written = [source.get(action.name), source.get('args')].find(
    (args) => args instanceof SourceDict && args.has(name),
  );
  return written instanceof SourceDict ? written.valuePosition(name) : action.position;
}
