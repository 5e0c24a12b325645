import { readFileSync } from 'node:fs';
import { onFile } from '../../disk/file-error.js';
import { UserError } from '../../errors/user-error.js';
import { toText } from '../../values/print.js';
import { isDict, type Value } from '../../values/value.js';
import { parseYamlData } from '../../yaml/parse.js';
import { RunMemory } from '../run-memory.js';
import { BUILTIN, splitName, type Places } from './places.js';
import { at } from './routing.js';

const namesByPath = new RunMemory<ReadonlySet<string>>();

/** The arguments and aliases in the manual that a Python module carries, with the fragments that it extends. */
export function documentedArguments(path: string, places: Places): ReadonlySet<string> {
  return namesByPath.recall(places.settings, path, () => {
    const manual = section(path, 'DOCUMENTATION');
    const fragments = listAt(manual, 'extends_documentation_fragment').map((name) => fragment(name, places));
    return new Set([manual, ...fragments].flatMap(optionsOf));
  });
}

/** A fragment is named `[namespace.collection.]file[.section]`. */
function fragment(name: string, places: Places): Value | undefined {
  const [collection, rest] = splitName(name) ?? [BUILTIN, name];
  const [file = '', part = 'documentation'] = rest.split('.');
  const path = places.pluginOf(collection, 'plugins/doc_fragments', file);
  return path && section(path, part.toUpperCase());
}

function section(path: string, name: string): Value | undefined {
  const source = onFile('read', path, () => readFileSync(path, 'utf8'));
  const assignments = source.matchAll(/^\s*(\w+) = r?('''|""")(.*?)\2/gms);
  const text = Array.from(assignments).find(([, assigned]) => assigned === name)?.[3];
  try {
    return text && parseYamlData(text);
  } catch (error) {
    // A manual that cannot be read vouches for no argument, and the native module then refuses it by name.
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function optionsOf(manual: Value | undefined): string[] {
  const options = at(manual, ['options']);
  return isDict(options) ? [...options].flatMap(([name, option]) => [toText(name), ...listAt(option, 'aliases')]) : [];
}

function listAt(holder: Value | undefined, key: string): string[] {
  return [at(holder, [key]) ?? []].flat().map(toText);
}
