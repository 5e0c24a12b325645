import { dirname } from 'node:path';
import { describePosition, type Position } from '../errors/position.js';
import { didYouMean } from '../errors/suggest.js';
import type { Value } from '../values/value.js';
import { readConfigFile, SettingError, type ConfigFile } from './config-file.js';
import type { SettingDefinition, SettingNames } from './definition.js';
import { LACKING_SETTINGS } from './other-settings.js';
import type { Environment } from './setting-types.js';
import { SETTINGS } from './table/index.js';

type Table = typeof SETTINGS;
type TableValues = { readonly [Name in keyof Table]: ReturnType<Table[Name]['defaultValue']> };
type SettingValue = TableValues[keyof Table];

export interface Settings extends TableValues {
  /** The `ansible.cfg` that was read. */
  readonly configFile: string | undefined;
  /** The run's working directory and environment, which under the library need not be those of the process. */
  readonly cwd: string;
  readonly env: Environment;
  /** The settings that the user has set, even if to their default. */
  readonly given: ReadonlySet<string>;
}

export interface SettingSources {
  readonly flags: Partial<Settings>;
  readonly env: Environment;
  readonly cwd: string;
  readonly warn: (text: string) => void;
}

interface Origins {
  readonly env: Environment;
  readonly cwd: string;
  readonly config: ConfigFile | undefined;
}

interface Given {
  /** As the user spelt it. */
  readonly name: string;
  readonly text: string;
  readonly position?: Position;
}

interface UnsupportedSetting extends Given {
  /** What happens in its place. */
  readonly instead: string;
}

/** A flag wins over a variable, a variable over `ansible.cfg`, and that over the default. */
export function loadSettings({ flags, env, cwd, warn }: SettingSources): Settings {
  const origins = { env, cwd, config: readConfigFile(env, cwd, warn) };
  const home = valueOf(SETTINGS.home, origins);
  const withHome = { ...origins, env: { ...env, ANSIBLE_HOME: home } };
  const values = Object.fromEntries([
    ...definitions().map(([name, definition]) => [name, valueOf(definition, withHome)]),
    ...Object.entries(flags).filter(([, value]) => value !== undefined),
  ]);
  const flagged = Object.entries(flags).flatMap(([name, value]) => (value === undefined ? [] : [name]));
  const given = new Set([
    ...flagged,
    ...definitions().flatMap(([name, names]) => (findGiven(names, origins) ? [name] : [])),
  ]);
  const settings: Settings = { ...values, configFile: origins.config?.path, cwd, env, given };
  for (const warning of warnings(origins)) warn(warning);
  return settings;
}

/** What the `config` lookup gives for `name`; `undefined` if we have no such setting. */
export function settingByAnsibleName(settings: Settings, name: string): Value | undefined {
  if (name === 'CONFIG_FILE') return settings.configFile ?? null;
  const [key] = definitions().find(([, { ansibleName }]) => ansibleName === name) ?? [];
  if (key === undefined) return undefined;
  const values: TableValues = settings;
  const value = new Map(Object.entries<SettingValue>(values)).get(key) ?? null;
  if (typeof value === 'number') return BigInt(value);
  return typeof value === 'object' && value !== null ? [...value] : value;
}

function definitions(): [string, SettingDefinition<SettingValue>][] {
  return Object.entries(SETTINGS);
}

function valueOf<T>(definition: SettingDefinition<T>, origins: Origins): T {
  const { env, cwd } = origins;
  const given = findGiven(definition, origins);
  const isUnset = given === undefined || (given.text === '' && definition.defaultText === undefined);
  if (isUnset) return definition.defaultValue({ env, cwd, folder: cwd });
  const { name, text, position } = given;
  const value = definition.type.read(text, { env, cwd, folder: position ? dirname(position.file.path) : cwd });
  if (value !== undefined) return value;
  throw new SettingError(`${name} must be ${definition.type.description}, not "${text}"`, { position });
}

function findGiven({ keys, variables }: SettingNames, { env, config }: Origins): Given | undefined {
  for (const name of variables.toReversed()) {
    const text = env[name];
    if (text !== undefined) return { name, text };
  }
  for (const key of keys.toReversed()) {
    const entry = config?.entries.get(key);
    if (entry) return { name: key.slice(key.indexOf('.') + 1), ...entry };
  }
  return undefined;
}

/** The settings that are given, and that we lack. */
export function unsupportedSettings({ env, cwd }: Settings): UnsupportedSetting[] {
  return unsupportedIn({ env, cwd, config: readConfigFile(env, cwd, () => {}) });
}

function unsupportedIn(origins: Origins): UnsupportedSetting[] {
  return LACKING_SETTINGS.flatMap((lacking) => {
    const given = findGiven(lacking, origins);
    return given === undefined || lacking.harmless.test(given.text) ? [] : [{ ...given, instead: lacking.instead }];
  });
}

function* warnings(origins: Origins): Generator<string> {
  for (const { name, instead, position } of unsupportedIn(origins)) {
    yield `${position ? `${describePosition(position)}: ` : ''}the setting ${name} is not supported: ${instead}`;
  }
  // Other sections may hold the keys of any plugin, so only our own can be checked for misspellings.
  const ownKeys = definitions().flatMap(([, { keys }]) => keys.filter((key) => key.startsWith('conn3x.')));
  for (const [key, { position }] of origins.config?.entries ?? []) {
    if (!key.startsWith('conn3x.') || ownKeys.includes(key)) continue;
    const hint = didYouMean(key, ownKeys);
    yield `${describePosition(position)}: there is no setting ${key}${hint ? `; ${hint}` : ''}`;
  }
}
