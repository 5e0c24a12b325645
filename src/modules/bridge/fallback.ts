import type { HostReader } from '../../host/access.js';
import type { ModuleEntry } from '../entry.js';
import type { CallingTask } from '../module.js';
import { pythonTwin, type BridgedLocation } from '../resolve.js';
import { documentedArguments } from './documented-arguments.js';
import { pythonOf } from './interpreter.js';
import { Places } from './places.js';

// When a call of a native module goes to Ansible's version of it instead.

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

export function lackingNote(name: string, lacking: readonly string[]): string {
  return `the native ${name} lacks ${lacking.join(', ')}, so Ansible's Python module runs instead`;
}
