import { evaluate } from '../../effects/evaluation.js';
import { didYouMean } from '../../errors/suggest.js';
import { UserError } from '../../errors/user-error.js';
import type { Durability, PreparedPlay } from '../../handlers/contract.js';
import { toFloat } from '../../modules/arguments.js';
import { builtinName } from '../../playbook/action.js';
import type { Play } from '../../playbook/tree.js';
import { toText } from '../../values/print.js';
import type { RawDict } from '../../values/raw-value.js';
import { sharedList } from '../../vars/magic.js';
import { PlayVariables } from '../../vars/play-variables.js';
import type { PlayInfo } from '../events.js';
import { Keywords } from '../keywords.js';
import type { Run } from '../run.js';
import { batchesOf, hostsMatching, inPlayOrder } from './host-order.js';
import { PlayHosts } from './play-hosts.js';

/** What all batches of a play share. */
export interface OpenPlay {
  readonly run: Run;
  readonly play: Play;
  readonly prepared: PreparedPlay;
  readonly settings: PlaySettings;
  readonly variables: PlayVariables;
  readonly playHosts: PlayHosts;
}

/** A play's own keywords, rendered. Each wins over the flag or setting of the same meaning. */
export interface PlaySettings {
  readonly info: PlayInfo;
  readonly gathering: 'always' | 'never' | 'if-unknown';
  readonly forcesHandlers: boolean;
  readonly maxFailPercentage: number | undefined;
  readonly durability: Durability;
  readonly isTracked: boolean;
}

const STRATEGIES = ['linear', 'free', 'host_pinned'] as const;

/** Renders a play's own keywords, finds its hosts, and cuts them into batches. */
export function openPlay(
  run: Run,
  prepared: PreparedPlay,
  id: number,
  prompted: RawDict = new Map(),
): Promise<OpenPlay & { batches: string[][] }> {
  const { play } = prepared;
  return evaluate(() => {
    const variables = new PlayVariables(run.variables, play, play.roles, prompted);
    const keywords = Keywords.ofPlay(play, variables.templater(undefined, play.scope));
    const patterns = keywords.texts('hosts');
    const settings = readPlaySettings(play, id, patterns, keywords, run);
    const playHosts = new PlayHosts(sharedList(hostsMatching(patterns, run)), run);
    variables.hosts = playHosts;
    const hosts = inPlayOrder(playHosts.all, play, keywords);
    return {
      run,
      play,
      prepared,
      settings,
      variables,
      playHosts,
      batches: hosts.length > 0 ? batchesOf(hosts, play, keywords) : [],
    };
  }, run.abort);
}

function readPlaySettings(
  play: Play,
  id: number,
  patterns: readonly string[],
  keywords: Keywords,
  { settings, options }: Run,
): PlaySettings {
  const pattern = patterns.join(',');
  const gathers = keywords.flag('gather_facts') ?? settings.gathering !== 'explicit';
  const isTracked = keywords.flag('track_handlers') ?? (settings.trackHandlers || options.adoptHandlers);
  const isDurable = isTracked || (keywords.flag('durable_handlers') ?? settings.durableHandlers);
  return {
    info: {
      id,
      name: keywords.text('name') || pattern,
      pattern,
      strategy: strategyOf(play, keywords.text('strategy') ?? settings.strategy),
      checkMode: options.check,
    },
    gathering: gathers ? (settings.gathering === 'smart' ? 'if-unknown' : 'always') : 'never',
    forcesHandlers: keywords.flag('force_handlers') ?? settings.forceHandlers,
    maxFailPercentage: keywords.read('max_fail_percentage', (value) => toFloat(toText(value).replace(/%$/, ''))),
    durability: isDurable === undefined ? 'best-effort' : isDurable ? 'required' : 'off',
    isTracked,
  };
}

/** Mitogen's strategies differ from Ansible's only in how Python reaches the host. */
export function strategyOf(play: Play, name: string): PlayInfo['strategy'] {
  const plain = builtinName(name).replace(/^mitogen(_|$)/, '') || 'linear';
  const strategy = STRATEGIES.find((known) => known === plain);
  if (strategy) return strategy;
  throw new UserError(`the strategy "${name}" is not supported`, {
    position: play.source.has('strategy') ? play.source.valuePosition('strategy') : undefined,
    hint: didYouMean(name, STRATEGIES) ?? `Conn3x has ${STRATEGIES.join(', ')}`,
  });
}
