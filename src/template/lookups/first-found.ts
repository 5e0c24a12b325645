import { UserError } from '../../errors/user-error.js';
import { withArguments, type Arguments } from '../../values/arguments.js';
import { toText, typeName } from '../../values/print.js';
import { defined, isUndefined } from '../../values/undefined.js';
import { isDict, type Value } from '../../values/value.js';
import { flatten } from '../filters/sequences.js';
import type { CallContext } from '../plugin.js';
import { joinPath } from '../posix-path.js';
import { findForLookup, type Subfolder } from '../search-path.js';
import { Options } from './options.js';
import type { LookupTable } from './table.js';

interface Search {
  readonly names: readonly string[];
  readonly skip: boolean;
}

export const firstFoundLookups: LookupTable = { first_found: { withUndefined: firstFound } };

/** A `with_` loop passes over names that use an undefined variable, and looks in the subfolder that suits its module. */
function firstFound(
  terms: readonly Value[],
  args: Arguments,
  { templater }: CallContext,
  loopAction?: string,
): Value[] {
  const given = terms.length > 0 ? [...terms] : [new Map(args.restNamed())];
  const searches = searchesOf(loopAction === undefined ? given : withoutUndefined(given), args.restNamed());
  const names = searches.flatMap((search) => search.names);
  for (const name of names) {
    const path = findForLookup(templater, subfolderFor(loopAction), name || '.');
    if (path !== undefined) return [path];
  }
  if (searches.at(-1)?.skip) return [];
  throw new UserError('No file was found when using first_found.', {
    hint: `looked for ${names.join(', ') || 'no name'}`,
  });
}

/** A dict among the terms replaces the options, for itself and the names after it. */
function searchesOf(terms: Value, named: ReadonlyMap<string, Value>): Search[] {
  let options = named;
  const items = leavesOf(terms);
  return (items.length > 0 ? items : [[]]).map((term) => {
    if (!isDict(term)) return searchWith(new Map([...options, ['files', [term]]]));
    options = new Map(Array.from(term, ([key, value]) => [toText(key), value]));
    return searchWith(options);
  });
}

function searchWith(named: ReadonlyMap<string, Value>): Search {
  return withArguments({ positional: [], named }, (args) => {
    const options = new Options(args);
    // Playbooks often put this argument of `lookup` in the dict, where Ansible lets it be.
    options.value('errors');
    const files = namesOf(options.value('files'), /[,;]/);
    const paths = namesOf(options.value('paths'), /[,:;]/);
    const names = paths.length === 0 ? files : paths.flatMap((path) => files.map((name) => joinPath(path, name)));
    return { names, skip: options.flag('skip') };
  });
}

function namesOf(value: Value | undefined, separator: RegExp): string[] {
  return leavesOf(value ?? []).flatMap((item) => {
    if (typeof item === 'string') return item.split(separator);
    throw new UserError(`Invalid term supplied. A string, dict or list is required, not '${typeName(defined(item))}'.`);
  });
}

function leavesOf(value: Value): Value[] {
  return flatten([value], Infinity, false);
}

function withoutUndefined(value: Value): Value {
  if (Array.isArray(value)) return value.filter((item) => !isUndefined(item)).map(withoutUndefined);
  if (!isDict(value)) return value;
  return new Map(
    [...value].filter(([, item]) => !isUndefined(item)).map(([key, item]) => [key, withoutUndefined(item)]),
  );
}

function subfolderFor(action: string | undefined): Subfolder {
  if (action === undefined) return '.';
  if (action.includes('template')) return 'templates';
  return action.includes('var') ? 'vars' : 'files';
}
