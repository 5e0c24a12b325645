import { randomBytes } from 'node:crypto';
import type { Channel } from '../../transport/link.js';
import { Transcript } from '../../transport/transcript.js';
import { becomeLine, type Markers, type Terminal } from './become-command.js';
import { BecomeError, UnreachableError } from '../errors.js';
import type { Become } from '../login.js';

/** The program gave up for want of a terminal, before any password was sent. */
export class NeedsTerminal extends BecomeError {
  constructor(
    message: string,
    readonly terminal: Terminal,
  ) {
    super(message);
  }
}

export interface BecomeContext {
  readonly token: string;
  readonly terminal: Terminal;
  readonly seconds: number;
}

// su and doas word their own prompts, in the host's language. A message's "su: " may arrive alone, and is none.
const PAM_PROMPT = /^(?![a-z]+: ?$)[^]*[:：] ?$/;
const BUSYBOX_PROMPT = /^Password: $/;

/** Turns the login shell on a channel into a shell of another user. */
export async function becomeUser(channel: Channel, become: Become, context: BecomeContext): Promise<void> {
  if (/[\n\0]/.test(become.password ?? '')) throw new BecomeError('a become password cannot hold a line break or NUL');
  const dialogue = new Dialogue(channel, become, context);
  try {
    await dialogue.hold();
  } finally {
    dialogue.leave();
  }
}

class Dialogue {
  private readonly markers = newMarkers();
  private readonly heard = { stdout: new Transcript(), stderr: new Transcript() };
  private loggedIn = false;
  private sentPassword = false;
  private readonly cleanUps: (() => void)[] = [];

  constructor(
    private readonly channel: Channel,
    private readonly become: Become,
    private readonly context: BecomeContext,
  ) {}

  hold(): Promise<void> {
    const { channel, become, markers, context } = this;
    return new Promise((resolve, reject) => {
      const line = becomeLine(become, context.token, markers, context.terminal);
      for (const stream of ['stdout', 'stderr'] as const) {
        const listener = (bytes: Buffer): void => {
          this.heard[stream].add(bytes);
          const result = this.respond();
          if (result !== undefined) this.leave();
          if (result === 'became') resolve();
          else if (result !== undefined) reject(result);
        };
        channel[stream].on('data', listener);
        this.cleanUps.push(() => channel[stream].off('data', listener));
      }
      const timer = setTimeout(() => reject(this.timeout()), context.seconds * 1000);
      this.cleanUps.push(() => clearTimeout(timer));
      void channel.closed.then((reason) => reject(this.refusal(reason)));
      channel.stdin.write(line);
    });
  }

  leave(): void {
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
  }

  private respond(): 'became' | BecomeError | undefined {
    const { markers, heard, channel } = this;
    const { method, password } = this.become;
    this.loggedIn ||= heard.stdout.dropThrough(`${markers.loggedIn}\n`);
    if (heard.stdout.dropThrough(`${markers.became}\n`)) {
      if (method === 'su') channel.stdin.write(`\n${markers.proceed}\n`);
      return 'became';
    }
    if (!this.loggedIn || !this.takePrompt()) return undefined;
    if (password === undefined) return new BecomeError(`Missing ${method} password`, { hint: PASSWORD_HINT });
    if (this.sentPassword) return new BecomeError(`Incorrect ${method} password`);
    this.sentPassword = true;
    channel.stdin.write(`${password}\n`);
    return undefined;
  }

  private takePrompt(): boolean {
    const { stdout, stderr } = this.heard;
    if (this.become.method === 'sudo') return stderr.dropThrough(this.markers.prompt);
    const asking = PAM_PROMPT.test(stderr.openLine())
      ? stderr
      : BUSYBOX_PROMPT.test(stdout.openLine())
        ? stdout
        : undefined;
    asking?.clear();
    return asking !== undefined;
  }

  private refusal(linkFault: string | undefined): Error {
    const { method, user, password } = this.become;
    const said = this.said();
    if (!this.loggedIn)
      return new UnreachableError(`cannot connect: ${linkFault ?? (said || 'no shell started on the host')}`);
    if (linkFault !== undefined) return new UnreachableError(`the connection was lost: ${linkFault}`);
    const wantsPassword = /password is required|(authentication|authorization) (is )?required/i.test(said);
    if (wantsPassword && password === undefined)
      return new BecomeError(`Missing ${method} password`, { hint: PASSWORD_HINT });
    if (this.sentPassword && /authentication fail|incorrect password/i.test(said)) {
      return new BecomeError(`Incorrect ${method} password`);
    }
    const message = `cannot become ${user} with ${method}: ${said || 'it ended without a word'}`;
    if (this.sentPassword || this.context.terminal !== 'none') return new BecomeError(message);
    if (wantsPassword && method !== 'sudo') return new NeedsTerminal(message, 'for password');
    return /\btty\b|terminal/i.test(said) ? new NeedsTerminal(message, 'unused') : new BecomeError(message);
  }

  private timeout(): Error {
    const waited = `Timeout (${this.context.seconds}s) waiting for`;
    if (!this.loggedIn) return new UnreachableError(`${waited} a shell on the host`);
    return new BecomeError(`${waited} privilege escalation prompt: ${this.said()}`);
  }

  private said(): string {
    const text = [this.heard.stderr.text(), this.heard.stdout.text()].join('\n').trim();
    // A terminal that still echoes would give the password back.
    return this.sentPassword && this.become.password ? text.replaceAll(this.become.password, '********') : text;
  }
}

const PASSWORD_HINT = 'give it with --ask-become-pass, or in ansible_become_password';

function newMarkers(): Markers {
  const secret = randomBytes(8).toString('hex');
  return {
    loggedIn: `login-${secret}`,
    prompt: `password-${secret}:`,
    became: `became-${secret}`,
    proceed: `go-${secret}`,
  };
}
