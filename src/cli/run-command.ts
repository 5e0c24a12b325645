import type { Settings } from '../config/settings.js';
import { openDisplay, type Display, type DisplayOptions } from '../report/display.js';
import type { Ending } from '../report/reporter.js';
import { SecretMask } from '../report/secrets/mask.js';
import type { RunRequest } from '../run/request.js';
import { runPlaybooks } from '../run/run-playbooks.js';
import { VaultTexts } from '../vault/vault-texts.js';
import type { CommonFlag } from './common-flags.js';
import { commonRequest } from './common-request.js';
import type { CommandLine } from './flags/parse.js';
import { introduction } from './introduction.js';
import { endingOf } from './main.js';
import { watchSignals } from './signals.js';
import { keepHeapSmall, optimizeOnlyHotCode } from './v8-flags.js';

export type CommandRequest = Pick<RunRequest, 'playbooks'> & Partial<RunRequest>;

/** What sets one command's run apart from another's. */
export interface Command {
  readonly name: string;
  /** What a report calls the run. */
  readonly subject: string;
  readonly request: CommandRequest;
  /** No host is reached, so no password is asked for. */
  readonly onlyReadsFiles?: boolean;
  readonly display: Omit<DisplayOptions, 'check' | 'subject' | 'mask'>;
  /** Stands in for `runPlaybooks`, to do more around it. */
  readonly run?: (request: RunRequest, display: Display, mask: SecretMask | undefined) => Promise<number>;
}

/** Runs tasks for a command: asks for passwords, shows the run and heeds signals. Gives the exit code. */
export async function runCommand(line: CommandLine<CommonFlag>, settings: Settings, command: Command): Promise<number> {
  const { subject, run = runPlaybooks } = command;
  const vaultTexts = new VaultTexts();
  const mask = settings.showSecrets ? undefined : new SecretMask(vaultTexts);
  const request = { ...commonRequest(line, settings), ...command.request, vaultTexts };
  const passwords = command.onlyReadsFiles ? undefined : await passwordsOf(settings);
  const display = await openDisplay(settings, { ...command.display, subject, mask, check: request.check ?? false });
  let ending: Ending;
  try {
    for (const text of introduction(command.name, settings, request.inquiries?.includes('check-compat')))
      display.report({ kind: 'message', text, verbosity: 1 });
    keepHeapSmall();
    let results = 0;
    const { stop, abort } = watchSignals((message) => display.report({ kind: 'warning', message }));
    const attended: RunRequest = {
      ...request,
      passwords,
      stop,
      abort,
      onEvent: (event) => {
        if (event.kind === 'host-result' && results++ === 0) optimizeOnlyHotCode();
        display.report(event);
      },
      printer: display.printer,
      lendStdout: () => display.lendStdout(),
      drained: () => display.drained(),
      prompt: (question, options) =>
        display.aside(async () => (await import('./prompt.js')).prompt(question, { signal: stop, ...options })),
    };
    ending = { exitCode: await run(attended, display, mask) };
  } catch (error) {
    ending = endingOf(error);
  }
  return display.close(ending);
}

async function passwordsOf(settings: Settings): Promise<RunRequest['passwords']> {
  const { askPass, becomeAskPass, connectionPasswordFile, becomePasswordFile } = settings;
  if (!askPass && !becomeAskPass && !connectionPasswordFile && !becomePasswordFile) return undefined;
  return (await import('./passwords.js')).readPasswords(settings);
}
