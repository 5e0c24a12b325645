import { isCensored } from '../../report/console/shown-result.js';
import { toText } from '../../values/print.js';
import { fromLiteral } from '../../values/value.js';
import type { ResultEvent } from '../playbook-runner.js';
import type { StepContext } from './context.js';
import { reasonOf } from './failed-tasks.js';

/** How systemctl names a unit that did not start. */
const NAMED_UNIT = /(?<=\bJob for )[\w@:.-]+(?= (?:failed|canceled))/g;

// A unit that failed during the boot is one that a container cannot run, and is no fault of the role.
const SHOW_JOURNALS = `
[ -d /run/systemd/system ] || exit 0
property() { systemctl show -p "$@" | cut -d= -f2; }
booted=$(property FinishTimestampMonotonic)
journalctl --sync 2>/dev/null
{
  for unit; do echo "$unit"; done
  systemctl list-units --failed --plain --no-legend | while read -r unit _; do
    [ "$(property InactiveEnterTimestampMonotonic "$unit")" -le "$booted" ] || echo "$unit"
  done
} | sort -u | while read -r unit; do
  echo "journal of $unit:"
  journalctl --quiet --no-pager --output=cat --lines=15 --unit="$unit" | sed 's/^/  /'
done`;

/** The journal of each unit on the failed host that the failure names, or that has failed since the boot. */
export async function unitJournals(failure: ResultEvent, { runner, instances }: StepContext): Promise<string[]> {
  const host = failure.delegate?.name ?? failure.host;
  if (failure.status === 'unreachable' || isCensored(failure.result) || host === 'localhost') return [];
  const units = reasonOf(failure).match(NAMED_UNIT) ?? [];
  const play = {
    hosts: 'all',
    gather_facts: false,
    become: false,
    tags: 'always',
    tasks: [{ raw: `set -- ${units.join(' ')}${SHOW_JOURNALS}` }],
  };
  const playbook = instances.workspace.writeYaml('journal.yml', fromLiteral([play]));
  const { passed, results } = await runner.run([playbook], {
    purpose: 'other',
    limit: host,
    check: false,
    isSilent: true,
  });
  const journals = toText(results[0]?.result.get('stdout') ?? '')
    .replaceAll('\r\n', '\n')
    .trim();
  return passed && journals ? [journals] : [];
}
