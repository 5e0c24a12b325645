import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { onFile } from '../../disk/file-error.js';
import { UserError } from '../../errors/user-error.js';
import type { Templater } from '../../template/contract.js';
import { requireFile } from '../../template/search-path.js';
import { LazyDict } from '../../values/lazy-dict.js';
import { EncryptedText, isRawDict, TemplateText, type RawDict, type RawValue } from '../../values/raw-value.js';
import { compilePattern } from '../../values/regex.js';
import type { Dict, Value } from '../../values/value.js';
import type { Rule } from '../argument-rules.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { defineModule, ModuleFailure, type TaskContext } from '../module.js';

const ARGUMENTS = {
  file: arg.string().alias('_raw_params').optional(),
  dir: arg.string().optional(),
  name: arg.string().optional(),
  hash_behaviour: arg.oneOf('replace', 'merge').optional(),
  depth: arg.integer().default(0),
  files_matching: arg.string().default(''),
  ignore_files: arg.list(arg.string()).default([]),
  extensions: arg.list(arg.string()).default(['yaml', 'yml', 'json']),
  ignore_unknown_extensions: arg.boolean().default(false),
};
type Arguments = ArgumentsOf<typeof ARGUMENTS>;

const FOLDER_ARGUMENTS = ['dir', 'depth', 'files_matching', 'ignore_files', 'extensions', 'ignore_unknown_extensions'];

const fileOrFolder: Rule = ({ given }) =>
  given.has('file') && FOLDER_ARGUMENTS.some((name) => given.has(name))
    ? 'You are mixing file only and dir only arguments, these are incompatible'
    : undefined;

export const includeVars = defineModule({
  name: 'ansible.builtin.include_vars',
  args: ARGUMENTS,
  rules: [fileOrFolder],

  inspect(args, _reader, task) {
    try {
      const files = args.dir === undefined ? [namedFile(args, task)] : filesOfFolder(args.dir, args, task);
      return { files, loaded: files.map((file) => variablesIn(file, task.templater)) };
    } catch (error) {
      throw error instanceof UserError ? asFailure(error) : error;
    }
  },

  plan({ name, hash_behaviour }, { files, loaded }, { settings, templater }) {
    const merges = settings.hashBehaviour === 'merge';
    const all = loaded.reduce<RawDict>(
      (sum, next) => (merges ? merged(sum, next) : new Map([...sum, ...next])),
      new Map(),
    );
    const named: RawDict = name ? new Map([[name, all]]) : all;
    const variables = hash_behaviour === 'merge' && !merges ? merged(present(named, templater), named) : named;
    return {
      result: { ansible_facts: renderedWhenRead(variables, templater), ansible_included_var_files: files },
      changes: [],
      effects: [{ kind: 'include-vars', variables }],
    };
  },
});

function namedFile({ file }: Arguments, { templater }: TaskContext): string {
  if (file === undefined) throw new UserError('include_vars needs a file or a dir');
  return requireFile(templater, 'vars', file.replace(/\n+$/, ''));
}

function filesOfFolder(dir: string, args: Arguments, task: TaskContext): string[] {
  const root = folderPath(dir, task);
  const status = statSync(root, { throwIfNoEntry: false });
  if (status === undefined) throw new UserError(`${root} directory does not exist`);
  if (!status.isDirectory()) throw new UserError(`${root} is not a directory`);
  const wanted = compilePattern(args.files_matching);
  const ignored = args.ignore_files.flatMap((names) => names.split(/\s+/)).filter((name) => name !== '');
  const isChosen = (name: string): boolean =>
    wanted.search(name) !== undefined && !ignored.some((pattern) => compilePattern(`${pattern}$`).search(name));
  return walk(root, args.depth || Infinity)
    .sort((one, other) => (one.folder < other.folder ? -1 : 1))
    .flatMap(({ folder, names }) => names.filter(isChosen).map((name) => join(folder, name)))
    .filter((path) => hasKnownExtension(path, args));
}

/** In a role, `vars/NAME` that the role lacks is taken from the working directory. */
function folderPath(dir: string, { templater, position }: TaskContext): string {
  const role = templater.variable('role_path');
  if (typeof role !== 'string') return resolve(dirname(position.file.path), dir);
  if (dir.split('/')[0] !== 'vars') return resolve(role, 'vars', dir);
  return resolve(existsSync(resolve(role, dir)) ? role : templater.services.cwd, dir);
}

function walk(folder: string, depth: number): { folder: string; names: string[] }[] {
  const names = onFile('list', folder, () => readdirSync(folder)).sort();
  const isFolder = (name: string): boolean =>
    onFile('read', join(folder, name), () => statSync(join(folder, name))).isDirectory();
  const below = depth > 1 ? names.filter(isFolder).flatMap((name) => walk(join(folder, name), depth - 1)) : [];
  return [{ folder, names: names.filter((name) => !isFolder(name)) }, ...below];
}

function hasKnownExtension(path: string, { extensions, ignore_unknown_extensions }: Arguments): boolean {
  if (extensions.includes(extname(path).slice(1))) return true;
  if (ignore_unknown_extensions) return false;
  throw new UserError(`'${path}' does not have a valid extension: ${extensions.join(', ')}`);
}

function variablesIn(path: string, templater: Templater): RawDict {
  const data = templater.services.loadData(path) ?? new Map();
  if (!isRawDict(data)) throw new UserError(`'${path}' must be stored as a dictionary/hash`);
  return data;
}

function asFailure({ message, position, hint }: UserError): ModuleFailure {
  const fields = { message, ansible_facts: {}, ansible_included_var_files: [] };
  return new ModuleFailure(message, fields, { position, hint });
}

/** The values that the host has now for the dicts among `variables`. */
function present(variables: RawDict, templater: Templater): RawDict {
  const names = [...variables].filter(([, value]) => isRawDict(value)).map(([name]) => String(name));
  return new Map(names.map((name) => [name, templater.variable(name) ?? null]));
}

function merged(lower: RawDict, higher: RawDict): RawDict {
  const result = new Map(lower);
  for (const [key, value] of higher) {
    const old = result.get(key);
    result.set(key, isRawDict(old) && isRawDict(value) ? merged(old, value) : value);
  }
  return result;
}

/** Rendering now would run lookups and open secrets that the play may never use. */
function renderedWhenRead(variables: RawDict, templater: Templater): Dict {
  const among = templater.with(new Map(Array.from(variables, ([name, raw]) => [String(name), raw])));
  const render = (raw: RawValue): Value | undefined => {
    try {
      return among.resolve(raw);
    } catch (error) {
      // A value may well build on one that is set later. Showing the result must not fail for that.
      if (error instanceof UserError) return asWritten(raw);
      throw error;
    }
  };
  return new LazyDict({
    keys: () => variables.keys(),
    has: (name) => variables.has(name),
    get: (name) => (variables.has(name) ? render(variables.get(name) ?? null) : undefined),
  });
}

function asWritten(raw: RawValue): Value {
  if (raw instanceof TemplateText) return raw.source;
  if (raw instanceof EncryptedText) return '(encrypted)';
  if (Array.isArray(raw)) return raw.map(asWritten);
  return isRawDict(raw) ? new Map(Array.from(raw, ([key, item]) => [key, asWritten(item)])) : raw;
}
