import { spawn, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { interpreterOf } from '../../config/core-python.js';
import type { Environment } from '../../config/setting-types.js';
import { UserError } from '../../errors/user-error.js';
import { Conversation, type Line, type Message, type Stream } from './conversation.js';
import { LinePipe } from './line-pipe.js';

/** How long the process gets to end its workers and remove Ansible's temporary files. */
const CLOSING_MILLISECONDS = 5000;

export interface ProcessOptions {
  /** The folder of the package `ansible`. */
  readonly core: string;
  readonly cwd: string;
  readonly env: Environment;
  /** The first line, which `core.start` reads. It holds the vault's passwords, which so pass through no file. */
  readonly setup: object;
  onNotice(notice: Notice): void;
}

/** What a worker says in passing. */
export type Notice =
  | { readonly kind: 'warning' | 'display' | 'remark'; readonly body: string }
  | { readonly kind: 'found'; readonly body: readonly [kind: string, name: string, path: string | null] };

type Incoming =
  | Message
  | Notice
  | { readonly kind: 'printed'; readonly body: readonly [Stream, latin1: string] }
  | { readonly kind: 'ready' | 'unusable'; readonly body: string }
  | { readonly kind: 'interrupted'; readonly body: null };

export interface Opening {
  /** It gets a new worker, which ends when the request is done. */
  readonly alone: boolean;
  onPrint(stream: Stream, bytes: Buffer): void;
}

/** libexec/plugin_process.py. Each line, either way, is the number of a conversation, a word, and JSON. */
export class PluginProcess {
  private readonly python: string;
  private readonly pipe: LinePipe;
  private readonly child: ChildProcess;
  private readonly exited: Promise<void>;
  private readonly conversations = new Map<number, Conversation>();
  /** Lines that wait until Ansible is imported, since a full pipe would hold up the run. */
  private backlog: string[] | undefined = [];
  private failure: UserError | undefined;
  private lastId = 0;
  private holds = 0;
  private interruptions = 0;

  constructor(private readonly options: ProcessOptions) {
    const { core, cwd, env, setup } = options;
    const root = dirname(createRequire(import.meta.url).resolve('conn3x/package.json'));
    this.python = interpreterOf(core, env);
    this.pipe = new LinePipe(env, {
      onLine: (line) => this.hear(line),
      onEnd: () => this.fail(`the process that runs Python plugins (${this.python}) has ended`),
    });
    this.child = spawn(this.python, [join(root, 'libexec/plugin_process.py')], {
      cwd,
      env,
      stdio: ['ignore', 'ignore', 'ignore', ...this.pipe.childEnds],
    });
    this.exited = new Promise((resolve) => this.child.on('exit', () => resolve()).on('error', () => resolve()));
    this.child.unref();
    this.pipe.releaseChildEnds();
    this.pipe.write(JSON.stringify({ ...setup, core }));
  }

  get isStarting(): boolean {
    return this.backlog !== undefined && this.failure === undefined;
  }

  open(request: object, { alone, onPrint }: Opening): Conversation {
    const id = ++this.lastId;
    const conversation = new Conversation(id, this.lineOf(id), onPrint);
    this.conversations.set(id, conversation);
    this.send(id, alone ? 'open-alone' : 'open', { ...request, alone });
    return conversation;
  }

  async close(): Promise<void> {
    const timer = setTimeout(() => this.child.kill('SIGKILL'), CLOSING_MILLISECONDS);
    this.pipe.closeOutput();
    this.child.ref();
    await this.exited;
    clearTimeout(timer);
  }

  private lineOf(id: number): Line {
    return {
      send: (kind, body) => {
        if (kind === 'cancel') this.conversations.delete(id);
        this.send(id, kind, body);
      },
      blockUntil: (isDone, milliseconds) => {
        // Node hears no signal while it blocks, but Ctrl-C reaches the child too.
        const { interruptions } = this;
        this.pipe.blockUntil(() => isDone() || this.interruptions > interruptions, milliseconds);
      },
      hold: () => {
        this.pipe.keepAlive(++this.holds > 0);
        return () => this.pipe.keepAlive(--this.holds > 0);
      },
    };
  }

  private send(id: number, kind: string, body: unknown): void {
    const line = `${id} ${kind} ${JSON.stringify(body)}`;
    if (this.failure) this.conversations.get(id)?.hear({ kind: 'broken', body: this.failure });
    else if (this.backlog) this.backlog.push(line);
    else this.pipe.write(line);
  }

  private hear(line: string): void {
    const [head = '', number, kind] = /^(\d+) (\w+) /.exec(line) ?? [];
    const incoming = { kind, body: JSON.parse(line.slice(head.length)) } as Incoming;
    const id = Number(number);
    const conversation = this.conversations.get(id);
    switch (incoming.kind) {
      case 'ready':
        return this.sendBacklog();
      case 'unusable':
        return this.fail(`${this.python} cannot use the ansible-core in ${this.options.core}: ${incoming.body}`);
      case 'interrupted':
        return void this.interruptions++;
      case 'printed':
        return conversation?.hearPrinted(incoming.body[0], Buffer.from(incoming.body[1], 'latin1'));
      case 'warning':
      case 'display':
      case 'remark':
      case 'found':
        return this.options.onNotice(incoming);
      default:
        if (incoming.kind !== 'question') this.conversations.delete(id);
        return conversation?.hear(incoming);
    }
  }

  private sendBacklog(): void {
    const lines = this.backlog ?? [];
    this.backlog = undefined;
    if (lines.length > 0) this.pipe.write(lines.join('\n'));
  }

  private fail(message: string): void {
    this.failure ??= new UserError(message);
    for (const conversation of this.conversations.values()) conversation.hear({ kind: 'broken', body: this.failure });
  }
}
