import type { HostReader } from '../../host/access.js';
import { sh } from '../../host/script.js';
import type { Dict } from '../../values/value.js';
import type { ModuleEntry } from '../entry.js';
import type { CallingTask } from '../module.js';
import { pythonTwin, type BridgedLocation } from '../resolve.js';
import { RunMemory } from '../run-memory.js';
import { documentedArguments } from './documented-arguments.js';
import { pythonOf } from './interpreter.js';
import { BUILTIN, Places } from './places.js';

// When a call of a native module goes to Ansible's version of it instead.

const NO_CLIENT = 3;
const usersWithClient = new RunMemory<Set<string>>();

/** The twin, if it knows all these arguments. A misspelt one is better refused at once, and without Python. */
export function twinWithArguments(
  entry: ModuleEntry,
  lacking: readonly string[],
  places: Places,
): BridgedLocation | undefined {
  const twin = pythonTwin(entry, places);
  return twin && lacking.every((name) => documentedArguments(twin.path, places).has(name)) ? twin : undefined;
}

/** A native module runs on the controller, so only its twin can be left to work on the host alone. */
export async function twinForBackground(
  entry: ModuleEntry,
  reader: HostReader,
  task: CallingTask,
): Promise<BridgedLocation | undefined> {
  const twin = pythonTwin(entry, new Places(task.search, task.settings));
  return twin && (await reader.query(pythonOf(task).find)).code === 0 ? twin : undefined;
}

/** A host with Python and neither curl nor wget is asked each time, since a task may install one. Others once. */
export async function twinForRequest(
  { name }: ModuleEntry,
  args: Dict,
  reader: HostReader,
  task: CallingTask,
): Promise<BridgedLocation | undefined> {
  const equipped = usersWithClient.recall(task.settings, '', () => new Set());
  const { userKey } = task.target();
  // Only uri's action plugin can send the files of a form.
  if (equipped.has(userKey) || args.get('body_format') === 'form-multipart') return undefined;
  const path = new Places(task.search, task.settings).moduleOf(BUILTIN, name.slice(BUILTIN.length + 1));
  if (path === undefined) return undefined;
  const { code } = await reader.query(
    sh`command -v curl || command -v wget || { ${pythonOf(task).find}; exit ${NO_CLIENT}; }`,
  );
  if (code === 0) equipped.add(userKey);
  if (code !== NO_CLIENT) return undefined;
  if (task.settings.verbosity > 0)
    task.say("the host has neither curl nor wget, so Ansible's Python module runs instead");
  return { kind: 'bridged', name, path };
}

export function lackingNote(name: string, lacking: readonly string[]): string {
  return `the native ${name} lacks ${lacking.join(', ')}, so Ansible's Python module runs instead`;
}
