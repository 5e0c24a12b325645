import type { ReadContext, SettingType } from './setting-types.js';

/** Where a setting may be given. In each list a later name wins over an earlier one. */
export interface SettingNames {
  /** In `ansible.cfg`, as `section.key`. */
  readonly keys: readonly string[];
  readonly variables: readonly string[];
}

export interface SettingFacts extends SettingNames {
  readonly flag?: string;
  /** What `ansible-config` and the `config` lookup call it. */
  readonly ansibleName?: string;
  readonly meaning: string;
}

export interface SettingDefinition<T> extends SettingFacts {
  readonly type: SettingType<T>;
  /** The default, as it would be written in `ansible.cfg`. */
  readonly defaultText: string | undefined;
  defaultValue(context: ReadContext): T;
}

export function setting<T>(type: SettingType<T>, defaultText: string, facts: SettingFacts): SettingDefinition<T> {
  const defaultValue = (context: ReadContext): T => {
    const value = type.read(defaultText, context);
    if (value === undefined) throw new Error(`the default "${defaultText}" is not ${type.description}`);
    return value;
  };
  return { ...facts, type, defaultText, defaultValue };
}

export function optional<T>(type: SettingType<T>, facts: SettingFacts): SettingDefinition<T | undefined> {
  return { ...facts, type, defaultText: undefined, defaultValue: () => undefined };
}
