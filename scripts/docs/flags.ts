import type { Flag } from '../../src/cli/flags/flag.js';
import { PLAYBOOK_COMMAND } from '../../src/cli/playbook-flags.js';

export function flagTables(): string {
  const tables = Object.entries(PLAYBOOK_COMMAND.groups).map(([heading, flags]) =>
    [`### ${heading}`, '', '| Flag | Meaning |', '|---|---|', ...flags.map(row)].join('\n'),
  );
  return tables.join('\n\n');
}

function row({ name, short, aliases = [], value, implied, choices, help, ours }: Flag): string {
  const operand = value === undefined ? '' : implied ? `[=${value.toUpperCase()}]` : ` ${value.toUpperCase()}`;
  const spellings = [...(short ? [`-${short}`] : []), `--${name}${operand}`, ...aliases.map((alias) => `--${alias}`)];
  const meaning = choices ? `${help}, as ${choices.map((choice) => `\`${choice}\``).join(' or ')}` : help;
  return `| ${spellings.map((spelling) => `\`${spelling}\``).join(', ')}${ours ? ' †' : ''} | ${meaning} |`;
}
