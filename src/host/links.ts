import { expandHome } from '../disk/home.js';
import { containerLink } from '../transport/container.js';
import type { Link, Operator } from '../transport/link.js';
import { localLink } from '../transport/local.js';
import type { SshClient } from '../transport/ssh/client.js';
import type { Login } from './login.js';
import { splitSetting } from './words.js';

/** Makes the link for each kind of connection. */
export class Links {
  private ssh: Promise<SshClient> | undefined;

  constructor(private readonly operator: Operator) {}

  async to(login: Login): Promise<Link> {
    const { connection, executable } = login;
    if (connection === 'local') return localLink(login.workingFolder);
    const clientArguments = splitSetting(login.clientArguments ?? '', `the arguments for ${connection}`);
    if (connection !== 'ssh') return containerLink({ ...login, executable: executable ?? connection, clientArguments });
    const firstArguments = splitSetting(login.overridingArguments ?? '', 'ssh_args');
    const keyFile = login.keyFile && expandHome(login.keyFile);
    this.ssh ??= import('../transport/ssh/client.js').then(({ SshClient }) => new SshClient(this.operator));
    return (await this.ssh).link({ ...login, keyFile, firstArguments, lastArguments: clientArguments });
  }

  async close(): Promise<void> {
    (await this.ssh)?.close();
  }
}
