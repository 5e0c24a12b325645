import { expandHome } from '../disk/home.js';
import { containerLink } from '../transport/container.js';
import type { Controller, Link, Operator } from '../transport/link.js';
import { localLink } from '../transport/local.js';
import type { SshClient } from '../transport/ssh/client.js';
import type { Login } from './login.js';
import { splitSetting } from './words.js';

/** Makes the link for each kind of connection. */
export class Links {
  private ssh: Promise<SshClient> | undefined;

  constructor(
    private readonly operator: Operator,
    private readonly controller: Controller,
  ) {}

  async to(login: Login): Promise<Link> {
    const { connection, executable } = login;
    const { operator, controller } = this;
    if (connection === 'local') return localLink({ ...controller, cwd: login.workingFolder ?? controller.cwd });
    const clientArguments = splitSetting(login.clientArguments ?? '', `the arguments for ${connection}`);
    if (connection !== 'ssh')
      return containerLink({ ...login, executable: executable ?? connection, clientArguments }, controller);
    const firstArguments = splitSetting(login.overridingArguments ?? '', 'ssh_args');
    const keyFile = login.keyFile && expandHome(login.keyFile, controller.env);
    this.ssh ??= import('../transport/ssh/client.js').then(({ SshClient }) => new SshClient(operator, controller));
    return (await this.ssh).link({ ...login, keyFile, firstArguments, lastArguments: clientArguments });
  }

  async close(): Promise<void> {
    (await this.ssh)?.close();
  }
}
