import type { Settings } from '../config/settings.js';
import { FOUND } from '../report/reporter.js';
import type { Inquiry } from '../run/request.js';
import { runPlaybooks } from '../run/run-playbooks.js';
import { FailOn } from './fail-on.js';
import { UsageError } from './main.js';
import { PLAYBOOK_COMMAND, type PlaybookCommandLine, type PlaybookFlag } from './playbook-flags.js';
import { programWords, repeatCommand } from './repeat-command.js';
import { runCommand, type Command, type CommandRequest } from './run-command.js';

const INQUIRIES = [
  'syntax-check',
  'check-compat',
  'explain',
  'list-hosts',
  'list-tasks',
  'list-tags',
  'list-owed',
  'forget-owed',
] as const satisfies readonly (Inquiry & PlaybookFlag)[];

/** Runs the playbooks of a command line, and gives the exit code. */
export async function runCommandLine(line: PlaybookCommandLine, settings: Settings): Promise<number> {
  const inquiries = inquiriesOf(line);
  refuseIdleFlags(line);
  const [plans, compares] = [line.has('plan'), line.has('compare-with-ansible')];
  const failOn = new FailOn(line.all('fail-on'));
  const runAndJudge: Command['run'] = async (request, display) => {
    const exitCode = await runPlaybooks(request);
    const reason = exitCode === 0 ? failOn.reason(request.check ?? false) : undefined;
    if (reason === undefined) return exitCode;
    display.sayLast(reason);
    return FOUND;
  };
  const compare: Command['run'] = async (...run) =>
    (await import('./compare/compare.js')).compareWithAnsible(line, ...run);
  return runCommand(line.withFlagsOf(), withOutputsOf(line, settings, inquiries.length > 0 || compares), {
    name: PLAYBOOK_COMMAND.name,
    subject: line.operands.join(' '),
    request: { ...whatToRun(line), inquiries, ...((plans || compares) && { check: true, diff: true }) },
    onlyReadsFiles: inquiries.length > 0 && !line.has('list-owed') && !line.has('forget-owed'),
    display: {
      profile: line.has('profile'),
      plan: plans,
      reporters: [failOn],
    },
    run: compares ? compare : runAndJudge,
  });
}

/** Files that are only set up in ansible.cfg keep the last real run. A plan and a comparison have their own output. */
function withOutputsOf(line: PlaybookCommandLine, settings: Settings, onlyAnswers: boolean): Settings {
  return {
    ...settings,
    ...(onlyAnswers && { reportFiles: [], eventsFile: line.has('events') ? settings.eventsFile : undefined }),
    ...((line.has('plan') || line.has('compare-with-ansible')) && { stdoutCallback: 'default' }),
  };
}

/** A flag that would have no effect beside another is an error, so that CI never passes a check that it did not make. */
function refuseIdleFlags(line: PlaybookCommandLine): void {
  for (const inquiry of [...INQUIRIES, 'list-handlers'] as const) {
    for (const flag of ['plan', 'report', 'compare-with-ansible'] as const) line.refuseTogether(flag, inquiry);
    if (inquiry !== 'list-owed') line.refuseTogether('fail-on', inquiry);
  }
  if (!line.has('compare-with-ansible')) return;
  const shared = ['compare-with-ansible', 'show-secrets'];
  const unshared = line.given.find(({ flag }) => flag.name === 'step' || (flag.ours && !shared.includes(flag.name)));
  if (unshared) throw new UsageError(`--compare-with-ansible cannot be used with --${unshared.flag.name}`);
}

function whatToRun(line: PlaybookCommandLine): CommandRequest {
  for (const name of ['handlers-only', 'notify-play'] as const) {
    if (line.has(name) && !line.has('notify')) throw new UsageError(`--${name} needs --notify, to name a handler`);
  }
  return {
    playbooks: line.operands,
    startAtTask: line.last('start-at-task'),
    step: line.has('step'),
    explain: line.all('explain'),
    notify: line.all('notify'),
    notifyPlay: line.wholeNumber('notify-play', 1),
    handlersOnly: line.has('handlers-only'),
    adoptHandlers: line.has('adopt-handlers'),
    repeatCommand: repeatCommand(line, programWords(process.argv, process.env['PATH'])),
  };
}

function inquiriesOf(line: PlaybookCommandLine): Inquiry[] {
  const inquiries: Inquiry[] = INQUIRIES.filter((name) => line.has(name));
  const form = line.last('list-handlers');
  return form === undefined ? inquiries : [...inquiries, form === 'mermaid' ? 'graph-handlers' : 'list-handlers'];
}
