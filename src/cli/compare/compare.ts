import { isFailure } from '../../engine/events.js';
import { displayPath } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import type { Display } from '../../report/display.js';
import { oneLine } from '../../report/printable.js';
import { FOUND } from '../../report/reporter.js';
import { AlikeFinder, HostTexts } from '../../report/review/alike.js';
import { hostList } from '../../report/review/host-list.js';
import { counted } from '../../report/review/wording.js';
import type { SecretMask } from '../../report/secrets/mask.js';
import { maskError, maskingListener } from '../../report/secrets/masked-events.js';
import type { Style } from '../../report/style.js';
import type { RunRequest } from '../../run/request.js';
import { runPlaybooks } from '../../run/run-playbooks.js';
import { Interrupted } from '../main.js';
import type { PlaybookCommandLine } from '../playbook-flags.js';
import { findAnsible, runAnsible } from './ansible.js';
import { differenceOf, pairUp, type Pair } from './differences.js';
import { Results } from './results.js';

/** `--compare-with-ansible`: runs both tools in check mode, one after the other, and lists where they differ. */
export async function compareWithAnsible(
  line: PlaybookCommandLine,
  request: RunRequest,
  { own, style }: Display,
  mask: SecretMask | undefined,
): Promise<number> {
  const ansible = findAnsible(request.settings);
  own.err('Running Conn3x with --check --diff\n');
  const ours = await runOurs(request, mask);
  if (request.stop?.aborted) throw new Interrupted();
  own.err(`Running ${oneLine(ansible.title)} with --check --diff\n`);
  const theirs = await runAnsible(ansible, line, request.settings, request.stop);
  if (request.stop?.aborted) throw new Interrupted();
  const error = theirs.error && (mask?.text(theirs.error) ?? theirs.error);
  if (theirs.exitCode !== 0 && theirs.results.tasks.length === 0) {
    throw new UserError(
      `ansible-playbook ran no task, and ended with exit code ${theirs.exitCode}${error ? `: ${error}` : ''}`,
    );
  }

  const pairs = pairUp(theirs.results.tasks, ours.results.tasks);
  if (pairs.length === 0) throw new UserError('no task ran on any host, so nothing was compared');
  const differences = pairs.flatMap((pair) => {
    const text = differenceOf(pair, mask);
    return text === undefined ? [] : { pair, text };
  });
  const endsAlike = theirs.exitCode === ours.exitCode;
  const compared = `${counted(pairs.length, 'result')} on ${counted(new Set(pairs.map(({ result }) => result.host)).size, 'host')}`;
  own.out(differencesText(differences, style, mask));
  if (!endsAlike) {
    const codes = `Ansible ended with exit code ${theirs.exitCode}, and Conn3x with ${ours.exitCode}.`;
    own.out(style.paragraph(oneLine(`${codes}${error ? ` ${error}` : ''}`), 0, 'failed'));
  }
  if (differences.length > 0 || !endsAlike) {
    own.out(style.line(`${counted(differences.length, 'difference')} in ${compared}.`, 'failed'));
    return FOUND;
  }
  own.out(style.line(`No difference in ${compared}.`, 'ok'));
  if (ours.exitCode !== 0) {
    own.out(
      style.paragraph(
        `Both stopped early on ${oneLine(hostList(ours.stoppedHosts))}, so later tasks were not compared there.`,
        0,
        'warning',
      ),
    );
  }
  return ours.exitCode;
}

async function runOurs(
  request: RunRequest,
  mask: SecretMask | undefined,
): Promise<{ results: Results; exitCode: number; stoppedHosts: Set<string> }> {
  const results = new Results();
  const stoppedHosts = new Set<string>();
  const show = mask ? maskingListener(mask, request.onEvent) : request.onEvent;
  const exitCode = await runPlaybooks({
    ...request,
    settings: { ...request.settings, showSecrets: true },
    // Ansible gets no terminal, so neither tool asks for `vars_prompt` or waits at `pause`.
    prompt: async (question, options) => (options.orStdin ? request.prompt?.(question, options) : undefined),
    onEvent(event) {
      results.follow(event);
      if (event.kind === 'host-result' && isFailure(event) && !event.ignored && !event.rescued)
        stoppedHosts.add(event.host);
      if (event.kind === 'warning') show(event);
    },
  }).catch((error: unknown) => Promise.reject(mask ? maskError(error, mask) : error));
  return { results, exitCode, stoppedHosts };
}

function differencesText(
  differences: readonly { pair: Pair; text: string }[],
  style: Style,
  mask: SecretMask | undefined,
): string {
  const byTask = new Map<string, { name: string; texts: HostTexts }>();
  for (const { pair, text } of differences) {
    const { place, name, host } = pair.result;
    const task = byTask.get(place) ?? { name: mask?.text(name) ?? name, texts: new HostTexts() };
    byTask.set(place, task);
    task.texts.add(host, text);
  }
  const finder = new AlikeFinder([...new Set(differences.map(({ pair }) => pair.result.host))]);
  return Array.from(byTask, ([place, { name, texts }]) => {
    const groups = finder
      .groups(texts)
      .map(
        ({ hosts, text }) =>
          style.paragraph(oneLine(hostList(hosts)), 2, 'changed') + `${text.replace(/^/gm, '    ')}\n`,
      );
    return `${style.paragraph(oneLine(`TASK ${name} (${displayPath(place)})`), 0, 'heading', 5)}${groups.join('')}\n`;
  }).join('');
}
