/** One option of a command. */
export interface Flag {
  /** Without the dashes. */
  readonly name: string;
  readonly short?: string;
  /** Other long names that Ansible takes for it. */
  readonly aliases?: readonly string[];
  /** What the help calls its value. A flag without one is a switch. */
  readonly value?: string;
  /** The value when none is joined to the flag with `=`. */
  readonly implied?: string;
  readonly choices?: readonly string[];
  readonly help: string;
  /** Not one of Ansible's, so an abbreviation that Ansible understands never means it. */
  readonly ours?: boolean;
  /** It says where and how to connect, or what the play is given, so a rerun needs it too. */
  readonly repeated?: boolean;
}

export interface CommandDefinition<Name extends string> {
  readonly name: string;
  readonly summary: string;
  readonly operands: string;
  /** By their heading in the help. */
  readonly groups: Readonly<Record<string, readonly (Flag & { readonly name: Name })[]>>;
  readonly examples: readonly (readonly [purpose: string, command: string])[];
}

export function flagsOf<Name extends string>({ groups }: CommandDefinition<Name>): (Flag & { readonly name: Name })[] {
  return Object.values(groups).flat();
}
