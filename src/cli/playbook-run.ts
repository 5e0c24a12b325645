import type { Settings } from '../config/settings.js';
import { openDisplay, type Display } from '../report/display.js';
import type { Inquiry, RunRequest } from '../run/request.js';
import { runPlaybooks } from '../run/run-playbooks.js';
import { keepHeapSmall } from './heap.js';
import { PLAYBOOK_COMMAND, type PlaybookCommandLine, type PlaybookFlag } from './playbook-flags.js';
import { programWords, repeatCommand, withholdsExtraVars } from './repeat-command.js';
import { watchSignals } from './signals.js';
import { versionText } from './version.js';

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
  const onlyReadsFiles = inquiries.length > 0 && !line.has('list-owed') && !line.has('forget-owed');
  const passwords = onlyReadsFiles ? undefined : await passwordsOf(settings);
  const display = await openDisplay(settings, {
    check: line.has('check'),
    withheldExtraVars: withholdsExtraVars(line),
    profile: line.has('profile'),
    eventsFile: line.last('events'),
  });
  try {
    introduce(display, settings);
    keepHeapSmall();
    const { stop, abort } = watchSignals((message) => display.report({ kind: 'warning', message }));
    return await runPlaybooks({
      ...whatToRun(line, settings),
      inquiries,
      passwords,
      stop,
      abort,
      onEvent: (event) => display.report(event),
      drained: () => display.drained(),
      prompt: (question, options) =>
        display.aside(async () => (await import('./prompt.js')).prompt(question, { signal: stop, ...options })),
    });
  } finally {
    await display.close();
  }
}

function whatToRun(line: PlaybookCommandLine, settings: Settings): Omit<RunRequest, 'onEvent'> {
  return {
    playbooks: line.operands,
    settings,
    limit: line.last('limit'),
    extraVars: line.all('extra-vars'),
    check: line.has('check'),
    diff: line.has('diff') || settings.diffAlways,
    startAtTask: line.last('start-at-task'),
    step: line.has('step'),
    vault: { ids: line.all('vault-id'), passwordFiles: line.all('vault-password-file'), ask: settings.askVaultPass },
    notify: line.all('notify'),
    adoptHandlers: line.has('adopt-handlers'),
    live: line.has('live'),
    repeatCommand: repeatCommand(line, programWords(process.argv, process.env['PATH'])),
  };
}

function inquiriesOf(line: PlaybookCommandLine): Inquiry[] {
  const inquiries: Inquiry[] = INQUIRIES.filter((name) => line.has(name));
  const form = line.last('list-handlers');
  return form === undefined ? inquiries : [...inquiries, form === 'mermaid' ? 'graph-handlers' : 'list-handlers'];
}

async function passwordsOf(settings: Settings): Promise<RunRequest['passwords']> {
  const { askPass, becomeAskPass, connectionPasswordFile, becomePasswordFile } = settings;
  if (!askPass && !becomeAskPass && !connectionPasswordFile && !becomePasswordFile) return undefined;
  return (await import('./passwords.js')).readPasswords(settings);
}

function introduce(display: Display, settings: Settings): void {
  const { configFile, verbosity } = settings;
  if (verbosity >= 2) {
    display.report({ kind: 'message', text: versionText(PLAYBOOK_COMMAND.name, settings), verbosity: 0 });
  }
  const text = configFile ? `Using ${configFile} as config file` : 'No config file found; using defaults';
  display.report({ kind: 'message', text, verbosity: 1 });
}
