import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer, type Server, type Socket } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { systemFault, type Controller } from '../link.js';
import type { Questions } from './questions.js';
import type { SshRequest } from './request.js';

type Secrets = Pick<SshRequest, 'password' | 'passwordPrompt' | 'keyPassphrase'>;

export interface Ticket {
  /** For the `ssh` process. It holds no secret of the user's. */
  readonly environment: NodeJS.ProcessEnv;
  revoke(): void;
}

/**
 * Answers the questions of the system's `ssh`, which has no terminal. It starts `libexec/askpass.js` for each, and
 * that asks us over a socket in a private folder, so no password is in a file, an argument or the environment.
 */
export class Askpass {
  private readonly tickets = new Map<string, Secrets>();
  private listening: Promise<string> | undefined;
  private server: Server | undefined;
  private folder: string | undefined;

  constructor(
    private readonly questions: Questions,
    private readonly controller: Controller,
  ) {}

  async admit(secrets: Secrets): Promise<Ticket> {
    const ticket = randomBytes(16).toString('hex');
    const revoke = (): void => void this.tickets.delete(ticket);
    const hasSecrets = secrets.password !== undefined || secrets.keyPassphrase !== undefined;
    if (!hasSecrets && !this.questions.operator.prompt) return { environment: {}, revoke };
    const socket = await (this.listening ??= this.listen()).catch((error: Error) => {
      if (hasSecrets) throw systemFault(error, 'make a socket in the temporary directory to give ssh a password');
    });
    if (socket === undefined) return { environment: {}, revoke };
    this.tickets.set(ticket, secrets);
    const root = dirname(createRequire(import.meta.url).resolve('conn3x/package.json'));
    const environment = {
      SSH_ASKPASS: join(root, 'libexec/askpass.js'),
      SSH_ASKPASS_REQUIRE: 'force',
      // Before OpenSSH 8.4, only this made ssh use the program.
      DISPLAY: this.controller.env.DISPLAY ?? 'none',
      CONN3X_ASKPASS_SOCKET: socket,
      CONN3X_ASKPASS_TICKET: ticket,
    };
    return { environment, revoke };
  }

  readonly close = (): void => {
    process.off('exit', this.close);
    this.server?.close();
    if (this.folder !== undefined) rmSync(this.folder, { recursive: true, force: true });
  };

  private async listen(): Promise<string> {
    const { cwd, env } = this.controller;
    this.folder = mkdtempSync(resolve(cwd, env.TMPDIR || '/tmp', 'conn3x-askpass-'));
    process.once('exit', this.close);
    const path = join(this.folder, 'socket');
    this.server = createServer({ allowHalfOpen: true }, (socket) => {
      socket.on('error', () => undefined);
      this.serve(socket).catch(() => socket.destroy());
    });
    await once(this.server.listen(path).unref(), 'listening');
    return path;
  }

  private async serve(socket: Socket): Promise<void> {
    const [ticket = '', ...lines] = (await text(socket.iterator({ destroyOnReturn: false }))).split('\n');
    const secrets = this.tickets.get(ticket);
    const answer = secrets && (await this.answer(lines.join('\n'), secrets));
    socket.end(answer === undefined ? '' : `${answer}\n`);
  }

  private async answer(question: string, secrets: Secrets): Promise<string | undefined> {
    const { password, passwordPrompt, keyPassphrase } = secrets;
    if (passwordPrompt !== undefined && question.includes(passwordPrompt)) return password;
    // A question that a host words starts with "(user@host)", so it cannot pass for one of these two.
    if (question.startsWith('Enter passphrase for ')) return keyPassphrase ?? this.questions.ask(question);
    if (question.startsWith('The authenticity of host ')) return this.questions.ask(question, { echo: true });
    if (password !== undefined && /password|^Enter PIN for /i.test(question)) return password;
    return this.questions.ask(question.replace(/[^\P{Cc}\n]/gu, ''), { fresh: !/password/i.test(question) });
  }
}
