import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import type { Settings } from '../config/settings.js';
import { UserError } from '../errors/user-error.js';
import type { RunRequest } from '../run/request.js';
import { prompt } from './prompt.js';

const EXECUTABLE = 0o111;

/** The SSH and become passwords, asked for or read. The questions are Ansible's, since programs wait for them. */
export async function readPasswords(settings: Settings): Promise<RunRequest['passwords']> {
  const connection = settings.askPass ? await ask('SSH password: ') : fromFile(settings.connectionPasswordFile);
  if (!settings.becomeAskPass) return { connection, become: fromFile(settings.becomePasswordFile) };
  if (!settings.askPass) return { connection, become: await ask('BECOME password: ') };
  return { connection, become: (await ask('BECOME password[defaults to SSH password]: ')) ?? connection };
}

async function ask(question: string): Promise<string | undefined> {
  const answer = await prompt(question, { echo: false, orStdin: true });
  if (answer === undefined) throw new UserError(`no answer was given to "${question.trim()}"`);
  return answer || undefined;
}

function fromFile(path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  const password = readOrRun(path).replace(/^[\r\n]+|[\r\n]+$/g, '');
  if (password === '') throw new UserError(`the password file ${path} gave an empty password`);
  return password;
}

function readOrRun(path: string): string {
  if (path === '-') return readFileSync(0, 'utf8');
  const file = statSync(path, { throwIfNoEntry: false });
  if (file === undefined) throw new UserError(`the password file ${path} was not found`);
  try {
    if (!file.isFile() || (file.mode & EXECUTABLE) === 0) return readFileSync(path, 'utf8').trim();
    return execFileSync(path, { encoding: 'utf8', stdio: ['inherit', 'pipe', 'inherit'] });
  } catch (cause) {
    throw new UserError(`cannot get a password from ${path}: ${cause instanceof Error ? cause.message : cause}`);
  }
}
