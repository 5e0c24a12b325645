import { withoutEffects } from '../../../effects/evaluation.js';
import type { Project } from '../../../engine/run.js';
import { attempt } from '../../../errors/attempt.js';
import { UserError } from '../../../errors/user-error.js';
import { itemsAt, requireMapping, writtenText } from '../../../playbook/fields.js';
import type { Play, Scope } from '../../../playbook/tree.js';
import { isFromVault } from '../../../vars/secrecy.js';
import { usedBy } from '../../../vars/uses.js';
import type { Templater } from '../../../template/contract.js';
import { createTemplater } from '../../../template/templater.js';
import { isRawDict, type RawDict } from '../../../values/raw-value.js';
import { Undefined } from '../../../values/undefined.js';
import type { LayeredVariables } from '../../../vars/layers.js';
import { PlayVariables } from '../../../vars/play-variables.js';
import { SourceDict } from '../../../yaml/source-nodes.js';
import { HIDDEN, originText, valueText, writtenValueText } from './answer-text.js';
import { originsOf, whyItLoses, type Origin } from './origins.js';

/** Why one host has one value at one place of a play. */
export interface Answer {
  /** The value, then the reasons. */
  readonly lines: readonly string[];
  /** The same without the definitions that lost. */
  readonly verdict: string;
  /** Where those are written. */
  readonly losers: readonly string[];
  readonly isDefined: boolean;
  /** The variables that it refers to, at any remove. */
  readonly uses: readonly string[];
}

/** Answers for the variables of one play. It runs no lookup, and so touches nothing. */
export class Explainer {
  private readonly variables: PlayVariables;

  constructor(
    private readonly project: Project,
    private readonly play: Play,
  ) {
    this.variables = new PlayVariables(project.variables, play, play.roles, unanswered(play));
  }

  templater(host: string | undefined, scope: Scope): Templater {
    return this.variables.templater(host, scope);
  }

  /** What has already lost in the answer `around` is not named again. */
  answer(name: string, host: string, scope: Scope, around?: Answer): Answer {
    const variables = this.variables.visible(host, scope);
    const originsFor = (variable: string): Origin[] =>
      originsOf(variable, variables, () => this.project.inventory.variableOrigins(host, this.play.folder));
    const [winner, ...losers] = originsFor(name);
    if (winner === undefined) return { lines: ['undefined'], verdict: '', losers: [], isDefined: false, uses: [] };

    const uses = usedBy(name, variables);
    const usedLines = uses.map((used) => {
      const [origin] = originsFor(used);
      if (origin === undefined) return `uses       ${used}, which is undefined`;
      return `uses       ${used} = ${this.valueOf(used, variables, originsFor)}, from ${originText(origin)}`;
    });
    const value = this.valueOf(name, variables, originsFor);
    const merged = this.mergedWith(winner, losers);
    const written = (origin: Origin): string =>
      `${originText(origin)}: ${this.hides(origin) ? HIDDEN : writtenValueText(origin.value)}`;
    const won = [value, `from       ${written(winner)}`, ...merged.map((origin) => `merged with ${written(origin)}`)];
    const lost = losers
      .filter((loser) => !merged.includes(loser) && !around?.losers.includes(originText(loser)))
      .flatMap((loser) => [`wins over  ${written(loser)}`, `           ${whyItLoses(loser, winner)}`]);
    return {
      lines: [...won, ...lost, ...usedLines],
      verdict: [...won, ...usedLines].join('\n'),
      losers: losers.map(originText),
      isDefined: true,
      uses,
    };
  }

  private valueOf(name: string, variables: LayeredVariables, originsFor: (name: string) => Origin[]): string {
    const parts = [name, ...usedBy(name, variables)].flatMap((part) => this.counted(originsFor(part)));
    if (parts.some((part) => this.hides(part))) return HIDDEN;
    if (['hostvars', 'vars', 'groups'].includes(name)) return '{…}';
    const templater = createTemplater(variables, { ...this.project.services, warn: () => {} });
    const value = attempt(() => withoutEffects(() => templater.variable(name)));
    if (value instanceof UserError) return `not known yet (${value.message.split('\n')[0]})`;
    return value === undefined ? 'omit' : valueText(value);
  }

  private counted([winner, ...losers]: readonly Origin[]): Origin[] {
    return winner ? [winner, ...this.mergedWith(winner, losers)] : [];
  }

  private hides(origin: Origin): boolean {
    return !this.project.settings.showSecrets && isFromVault(origin);
  }

  /** Under `hash_behaviour = merge`, the dicts below the winner, down to the first value that is none. */
  private mergedWith(winner: Origin, losers: readonly Origin[]): Origin[] {
    if (!this.project.variables.mergesDicts || !isRawDict(winner.value) || winner.kind === 'magic') return [];
    const replacesOwnKind = ({ kind }: Origin): boolean => kind === 'task vars' || kind === 'parameters';
    const counted = losers.filter(
      (loser, index) => !(replacesOwnKind(loser) && loser.kind === (losers[index - 1] ?? winner).kind),
    );
    const end = counted.findIndex(({ value }) => !isRawDict(value));
    return end < 0 ? counted : counted.slice(0, end);
  }
}

/** Stands for the answers to `vars_prompt`. */
function unanswered(play: Play): RawDict {
  const prompts = new SourceDict(play.position);
  for (const item of itemsAt(play.source, 'vars_prompt')) {
    const name = writtenText(requireMapping(item, 'a prompt').get('name') ?? '');
    const message = `the play asks for ${name}`;
    prompts.setAt(name, new Undefined(message, item.position, new UserError(message)), item.position, item.position);
  }
  return prompts;
}
