import { withArguments, type Arguments } from '../values/arguments.js';
import type { CallContext, Plugin } from './plugin.js';

/** A plugin as it is written: it reads its arguments one by one, and those that it leaves are refused. */
export type PluginBody<Input, Output> = (
  input: Input,
  args: Arguments,
  context: CallContext,
  loopAction?: string,
) => Output;

/** Plugins by name. A builtin one has its short name, and a collection's has its full one. */
export type PluginTable<Input, Output> = Readonly<
  Record<string, PluginBody<Input, Output> | { readonly withUndefined: PluginBody<Input, Output> }>
>;

/** Finds plugins by every name that Ansible knows them by. */
export class PluginRegistry<Input, Output> {
  private readonly plugins = new Map<string, Plugin<Input, Output>>();

  /** `redirects` gives the full name that an older name leads to. */
  constructor(
    tables: readonly PluginTable<Input, Output>[],
    private readonly redirects: (name: string) => string | undefined = () => undefined,
  ) {
    for (const [name, entry] of tables.flatMap((table) => Object.entries(table))) {
      const body = typeof entry === 'function' ? entry : entry.withUndefined;
      this.plugins.set(name, {
        acceptsUndefined: body !== entry,
        call: (input, call, context, loopAction) =>
          withArguments(call, (args) => body(input, args, context, loopAction)),
      });
    }
  }

  find(name: string): Plugin<Input, Output> | undefined {
    const short = name.replace(/^ansible\.(?:builtin|legacy)\.(?=[^.]+$)/, '');
    return this.plugins.get(short) ?? this.plugins.get(this.redirects(short) ?? '');
  }

  names(): string[] {
    return [...this.plugins.keys()];
  }
}

/** The entries of a collection under their full names. */
export function inCollection<Entry>(
  collection: string,
  entries: Readonly<Record<string, Entry>>,
): Record<string, Entry> {
  return Object.fromEntries(Object.entries(entries).map(([name, entry]) => [`${collection}.${name}`, entry]));
}

/** Entries whose keys hold several names, with spaces between them, under each of those names. */
export function withAliases<Entry>(entries: Readonly<Record<string, Entry>>): Record<string, Entry> {
  return Object.fromEntries(
    Object.entries(entries).flatMap(([names, entry]) => names.split(' ').map((name) => [name, entry])),
  );
}
