import type { Settings } from '../config/settings.js';
import type { Inquiry } from '../run/request.js';
import { UsageError } from './main.js';
import { PLAYBOOK_COMMAND, type PlaybookCommandLine, type PlaybookFlag } from './playbook-flags.js';
import { programWords, repeatCommand } from './repeat-command.js';
import { runCommand, type CommandRequest } from './run-command.js';

const INQUIRIES = [
  'syntax-check',
  'check-compat',
  'list-hosts',
  'list-tasks',
  'list-tags',
  'list-owed',
  'forget-owed',
] as const satisfies readonly (Inquiry & PlaybookFlag)[];

/** Runs the playbooks of a command line, and gives the exit code. */
export async function runCommandLine(line: PlaybookCommandLine, settings: Settings): Promise<number> {
  const inquiries = inquiriesOf(line);
  return runCommand(line.withFlagsOf(), settings, {
    name: PLAYBOOK_COMMAND.name,
    subject: line.operands.join(' '),
    request: { ...whatToRun(line), inquiries },
    onlyReadsFiles: inquiries.length > 0 && !line.has('list-owed') && !line.has('forget-owed'),
    display: { profile: line.has('profile') },
  });
}

function whatToRun(line: PlaybookCommandLine): CommandRequest {
  for (const name of ['handlers-only', 'notify-play'] as const) {
    if (line.has(name) && !line.has('notify')) throw new UsageError(`--${name} needs --notify, to name a handler`);
  }
  return {
    playbooks: line.operands,
    startAtTask: line.last('start-at-task'),
    step: line.has('step'),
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
