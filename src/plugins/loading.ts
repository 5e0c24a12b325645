import { UserError } from '../errors/user-error.js';
import type { PythonPluginKind } from '../modules/python-plugins.js';
import type { Python, Request } from './process/python.js';
import type { PluginSearch } from './search.js';

/** Asks Python to find a plugin. `suspects` lets it say why a file of filters or tests cannot be imported. */
export function findRequest(search: PluginSearch, kind: PythonPluginKind, name: string): Request {
  const suspects = kind === 'filter' || kind === 'test' ? search.definers(kind, name) : [];
  return { do: 'finding.locate', kind, name, suspects };
}

export async function loadingFault(
  python: Python,
  search: PluginSearch,
  kind: PythonPluginKind,
  name: string,
  signal: AbortSignal | undefined,
): Promise<UserError | undefined> {
  if (!search.mayHave(kind, name)) return search.absence(kind, name);
  try {
    const outcome = await python.talk<object>(findRequest(search, kind, name), { signal });
    return 'absent' in outcome ? search.absence(kind, name) : undefined;
  } catch (error) {
    if (error instanceof UserError && !signal?.aborted) return error;
    throw error;
  }
}
