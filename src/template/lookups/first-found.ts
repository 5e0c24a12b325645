import { UserError } from '../../errors/user-error.js';
import { requireText, withArguments, type Arguments } from '../../values/arguments.js';
import { toText } from '../../values/print.js';
import { isUndefined } from '../../values/undefined.js';
import { isDict, type Value } from '../../values/value.js';
import type { CallContext } from '../plugin.js';
import { joinPath } from '../posix-path.js';
import { findFile, type Subfolder } from '../search-path.js';
import { Options } from './options.js';
import type { LookupTable } from './table.js';

interface Search {
  readonly names: readonly string[];
  readonly skip: boolean;
}

export const firstFoundLookups: LookupTable = { first_found: { withUndefined: firstFound } };

/** Names that use an undefined variable are passed over. */
function firstFound(terms: readonly Value[], args: Arguments, { templater, loopAction }: CallContext): Value[] {
  const named = args.restNamed();
  const searches = searchesOf(terms.length > 0 ? terms : [new Map()], named);
  const names = searches.flatMap((search) => search.names);
  for (const name of names) {
    const path = findFile(templater, subfolderFor(loopAction), name);
    if (path !== undefined) return [path];
  }
  if (searches.at(-1)?.skip) return [];
  throw new UserError('no file was found by first_found', { hint: `looked for ${names.join(', ') || 'no name'}` });
}

/** A dict among the terms sets options, which stay in force for the names after it. */
function searchesOf(terms: readonly Value[], named: ReadonlyMap<string, Value>): Search[] {
  let options = named;
  return definedItems([...terms]).map((term) => {
    if (!isDict(term)) return searchWith(new Map([...options, ['files', term]]));
    options = new Map([...named, ...Array.from(term, ([key, value]): [string, Value] => [toText(key), value])]);
    return searchWith(options);
  });
}

function searchWith(named: ReadonlyMap<string, Value>): Search {
  return withArguments({ positional: [], named }, (args) => {
    const options = new Options(args);
    const files = namesOf(options.value('files'), /[,;]/);
    const paths = namesOf(options.value('paths'), /[,:;]/);
    const names = paths.length === 0 ? files : paths.flatMap((path) => files.map((name) => joinPath(path, name)));
    return { names, skip: options.flag('skip') };
  });
}

function namesOf(value: Value | undefined, separator: RegExp): string[] {
  return definedItems(value ?? []).flatMap((item) => requireText(item, 'a file name').split(separator));
}

function definedItems(value: Value): Value[] {
  if (Array.isArray(value)) return value.flatMap(definedItems);
  return isUndefined(value) ? [] : [value];
}

function subfolderFor(action = ''): Subfolder {
  if (action.includes('template')) return 'templates';
  return action.includes('var') ? 'vars' : 'files';
}
