import { didYouMean } from '../../errors/suggest.js';
import { UserError } from '../../errors/user-error.js';
import { toFloat } from '../../modules/arguments.js';
import { builtinName } from '../../playbook/action.js';
import type { Play } from '../../playbook/tree.js';
import { toText } from '../../values/print.js';
import type { PlayInfo } from '../events.js';
import type { Keywords } from '../keywords.js';
import type { Run } from '../run.js';

/** A play's own keywords, rendered. Each wins over the flag or setting of the same meaning. */
export interface PlaySettings {
  readonly info: PlayInfo;
  readonly gathering: 'always' | 'never' | 'if-unknown';
  readonly forcesHandlers: boolean;
  readonly maxFailPercentage: number | undefined;
  readonly isDurable: boolean;
  readonly isTracked: boolean;
}

const STRATEGIES = ['linear', 'free', 'host_pinned'] as const;

export function readPlaySettings(play: Play, id: number, keywords: Keywords, run: Run): PlaySettings {
  const { settings, options } = run;
  const pattern = keywords.texts('hosts').join(',');
  const gathers = keywords.flag('gather_facts') ?? settings.gathering !== 'explicit';
  const isTracked = keywords.flag('track_handlers') ?? (settings.trackHandlers || options.adoptHandlers);
  return {
    info: {
      id,
      name:
        keywords.text('name') || (Array.isArray(play.source.get('hosts')) ? pattern : (keywords.text('hosts') ?? '')),
      pattern,
      strategy: strategyOf(play, keywords.text('strategy') ?? settings.strategy),
      checkMode: options.check,
    },
    gathering: gathers ? (settings.gathering === 'smart' ? 'if-unknown' : 'always') : 'never',
    forcesHandlers: keywords.flag('force_handlers') ?? settings.forceHandlers,
    maxFailPercentage: keywords.read('max_fail_percentage', (value) => toFloat(toText(value).replace(/%$/, ''))),
    isDurable: isTracked || (keywords.flag('durable_handlers') ?? settings.durableHandlers),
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
