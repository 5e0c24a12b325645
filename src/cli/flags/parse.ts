import { Command, CommanderError, Option } from 'commander';
import { UsageError } from '../main.js';
import { flagsOf, type CommandDefinition, type Flag } from './flag.js';
import { spellOut } from './spelling.js';

/** A command line, understood. */
export class CommandLine<Name extends string> {
  constructor(
    /** In the order typed. */
    readonly given: readonly { readonly flag: Flag; readonly value: string | undefined }[],
    readonly operands: readonly string[],
  ) {}

  count(name: Name): number {
    return this.given.filter(({ flag }) => flag.name === name).length;
  }

  has(name: Name): boolean {
    return this.count(name) > 0;
  }

  all(name: Name): string[] {
    return this.given.flatMap(({ flag, value }) => (flag.name === name && value !== undefined ? [value] : []));
  }

  last(name: Name): string | undefined {
    return this.all(name).at(-1);
  }

  wholeNumber(name: Name, least: number): number | undefined {
    const text = this.last(name);
    if (text === undefined) return undefined;
    if (/^\s*\+?\d+\s*$/.test(text) && Number(text) >= least) return Number(text);
    throw new UsageError(`--${name} must be a whole number, ${least} or more, not "${text}"`);
  }

  /** The same line, for code that also asks for flags of other commands. Those were never given. */
  withFlagsOf<Other extends string>(): CommandLine<Other> {
    return new CommandLine(this.given, this.operands);
  }

  refuseTogether(one: Name, other: Name): void {
    if (this.has(one) && this.has(other)) throw new UsageError(`--${one} cannot be used with --${other}`);
  }
}

export function parseCommandLine<Name extends string>(
  definition: CommandDefinition<Name>,
  words: readonly string[],
): CommandLine<Name> {
  const flags = flagsOf(definition);
  const command = commandOf(definition);
  const given: CommandLine<Name>['given'][number][] = [];
  for (const flag of flags) command.on(`option:${flag.name}`, (value?: string) => given.push({ flag, value }));
  try {
    return new CommandLine(given, command.parse(spellOut(words, flags), { from: 'user' }).args);
  } catch (error) {
    throw error instanceof CommanderError ? new UsageError(error.message.replace(/^error: /, '')) : error;
  }
}

export function helpText(definition: CommandDefinition<string>): string {
  const examples = definition.examples.map(([purpose, command]) => `  # ${purpose}\n  ${command}\n`);
  return `${commandOf(definition).helpInformation()}\nExamples:\n${examples.join('\n')}`;
}

function commandOf({ name, summary, operands, groups }: CommandDefinition<string>): Command {
  const command = new Command(name)
    .description(summary)
    .usage(`[flags] ${operands}`)
    .helpOption(false)
    .allowExcessArguments()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .configureHelp({ optionTerm: ({ flags }) => flags.replace(/ \[(.*)\]$/, '[=$1]'), minWidthToWrap: 30 });
  for (const [heading, flags] of Object.entries(groups)) {
    for (const flag of flags) command.addOption(optionOf(flag).helpGroup(`${heading}:`));
  }
  return command;
}

function optionOf({ name, short, value, implied, choices, help }: Flag): Option {
  const operand = value === undefined ? '' : implied === undefined ? ` <${value}>` : ` [${value}]`;
  const option = new Option(`${short ? `-${short}, ` : ''}--${name}${operand}`, help);
  return choices ? option.choices(choices) : option;
}
