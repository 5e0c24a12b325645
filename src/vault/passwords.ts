import { readFileSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { expandHome } from '../disk/home.js';
import { onFile } from '../disk/file-error.js';
import { displayPath } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { canStart, isProgram } from './is-program.js';

export type Prompt = (question: string, options: { readonly echo: boolean }) => Promise<string | undefined>;

/** The run's working directory and environment. */
export interface Place {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** The password that a file holds, or prints if it is executable. */
export function readPassword(source: string, label: string, place: Place): Buffer {
  const path = resolve(place.cwd, expandHome(source, place.env));
  const password = isProgram(path)
    ? trimmed(runScript(path, label, place), /^[\r\n]+|[\r\n]+$/g)
    : trimmed(
        onFile('read the vault password file', path, () => readFileSync(path)),
        /^[\t-\r ]+|[\t-\r ]+$/g,
      );
  if (password.length === 0) throw new UserError(`the vault password from ${displayPath(path)} is empty`);
  return password;
}

/** The questions are Ansible's, because AWX and `expect` scripts wait for their exact words. */
export async function askPassword(label: string | undefined, isNew: boolean, prompt?: Prompt): Promise<Buffer> {
  const ask = async (question: string): Promise<string> => {
    const answer = await prompt?.(`${question}${label === undefined ? '' : ` (${label})`}: `, { echo: false });
    if (answer === undefined) {
      throw new UserError('there is no terminal to ask for the vault password', { hint: 'use --vault-password-file' });
    }
    if (answer.trim() === '') throw new UserError('a vault password cannot be empty');
    return answer.trim();
  };
  if (!isNew) return Buffer.from(await ask('Vault password'));
  const password = await ask(label === undefined ? 'New Vault password' : 'New vault password');
  const again = await ask(label === undefined ? 'Confirm New Vault password' : 'Confirm new vault password');
  if (password !== again) throw new UserError('the passwords do not match');
  return Buffer.from(password);
}

function runScript(path: string, label: string, { cwd, env }: Place): Buffer {
  if (!canStart(path)) {
    throw new UserError(`the vault password file ${displayPath(path)} is executable, but is not a program`, {
      hint: 'run chmod -x on it, or start it with a "#!" line',
    });
  }
  // A script whose name ends in "-client" serves several passwords, and is told which one is wanted.
  const args = parse(path).name.endsWith('-client') ? ['--vault-id', label] : [];
  const { status, signal, stdout } = onFile('run the vault password script', path, () => {
    const { spawnSync } = process.getBuiltinModule('node:child_process');
    const outcome = spawnSync(path, args, { cwd, env, stdio: ['inherit', 'pipe', 'inherit'] });
    if (outcome.error) throw outcome.error;
    return outcome;
  });
  if (status === 0) return stdout;
  throw new UserError(`the vault password script ${displayPath(path)} ended with ${signal ?? `exit code ${status}`}`);
}

function trimmed(bytes: Buffer, ends: RegExp): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(ends, ''), 'latin1');
}
