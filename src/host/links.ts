import { split } from 'shlex';
import { UserError } from '../errors/user-error.js';
import { containerLink } from '../transport/container.js';
import type { Link, Operator } from '../transport/link.js';
import { localLink } from '../transport/local.js';
import type { Login } from './target.js';

/** Makes the link for each kind of connection. */
export class Links {
  constructor(readonly operator: Operator) {}

  async to(login: Login): Promise<Link> {
    const { connection, address, user, executable } = login;
    if (connection === 'local') return localLink(login.workingFolder);
    const clientArguments = splitWords(login.clientArguments ?? '', `the arguments for ${connection}`);
    if (connection === 'ssh') throw new UserError('the connection "ssh" is not supported');
    return containerLink({ executable: executable ?? connection, clientArguments, container: address, user });
  }

  close(): void {}
}

function splitWords(text: string, what: string): string[] {
  try {
    return split(text);
  } catch (cause) {
    throw new UserError(`${what} have a quote that is not closed`, { cause });
  }
}
