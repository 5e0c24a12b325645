import { Choices } from './templates-choices.js';
import { GRAMMAR, OLDER_GRAMMAR } from './templates-grammar.js';

export interface Probe {
  readonly source: string;
  /** A file has other rules for backslashes than a value in a playbook. */
  readonly inFile: boolean;
}

const VALUE_KINDS = ['int', 'float', 'str', 'bool', 'ints', 'strs', 'list', 'dict'];
const WRONG_KIND_PERCENT = 4;

export function generateExpressions(seed: number, count: number, isOlder: boolean): Probe[] {
  const choices = new Choices(seed);
  const grammar = isOlder ? OLDER_GRAMMAR : GRAMMAR;
  return Array.from({ length: count }, () => ({
    source: `{{ ${expand('<any>', 1 + choices.below(3), choices, grammar, true)} }}`,
    inFile: false,
  }));
}

export function generateTemplates(seed: number, count: number, isOlder: boolean): Probe[] {
  const choices = new Choices(seed);
  const grammar = isOlder ? OLDER_GRAMMAR : GRAMMAR;
  return Array.from({ length: count }, () => {
    const header = choices.among(['', '', '#jinja2: lstrip_blocks: True\n', '#jinja2: trim_blocks: False\n']);
    const body = expand('<text><body><text>', 1 + choices.below(2), choices, grammar, true).replace(
      /(\{[{%#]) | ([%#]\}|\}\})/g,
      (_, opening?: string, closing?: string) => {
        const sign = choices.among(['', '', '', '', '-', closing === '}}' ? '' : '+']);
        return opening ? `${opening}${sign} ` : ` ${sign}${closing}`;
      },
    );
    return { source: header + body, inFile: choices.chance(50) };
  });
}

/** Fills each `<kind>`. Now and then an operand gets the wrong kind, so that refusals are compared too. */
function expand(pattern: string, depth: number, choices: Choices, grammar: typeof GRAMMAR, isTop = false): string {
  return pattern.replace(/<([a-z]+)>/g, (_, wanted: string) => {
    const isWrong = !isTop && VALUE_KINDS.includes(wanted) && choices.chance(WRONG_KIND_PERCENT);
    const kind = isWrong ? 'any' : wanted;
    const union = grammar.unions[kind];
    if (union) return expand(choices.among(union), depth, choices, grammar, isTop);
    const branches = grammar.branches[kind];
    if (branches && depth > 0 && (isTop || choices.chance(70)))
      return expand(choices.among(branches), depth - 1, choices, grammar);
    return expand(choices.among(grammar.leaves[kind] ?? []), 0, choices, grammar);
  });
}
