import { ansibleCoreFolder } from '../../config/ansible-core.js';
import type { Settings } from '../../config/settings.js';
import { blockedOrAwaited } from '../../effects/evaluation.js';
import { displayPath } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { UnreachableError } from '../../host/errors.js';
import { lackOfCoreForPlugins } from '../../modules/python-plugins.js';
import { Undefined, UndefinedError } from '../../values/undefined.js';
import type { PluginSearch } from '../search.js';
import type { Conversation, Fault, Message, Question, Reply, Stream } from './conversation.js';
import { PluginProcess, type Notice } from './plugin-process.js';

/** The longest wait for a plugin where the run cannot go on meanwhile, and so hears no signal. */
const LONGEST_BLOCK_MILLISECONDS = 120_000;

/** What a worker is to do: a function of libexec/conn3x_plugins, with the plugin that it concerns. */
export interface Request {
  readonly do: `${string}.${string}`;
  readonly kind?: string;
  readonly name?: string;
  readonly [detail: string]: unknown;
}

export interface PythonHost {
  readonly settings: Settings;
  readonly search: PluginSearch;
  /** What Ansible is told when the process starts. */
  setup(): object;
  warn(message: string): void;
  say(text: string, verbosity: number): void;
}

export interface TalkOptions<Asked> {
  readonly signal?: AbortSignal | undefined;
  answer?(question: Asked): unknown;
  /** With this, the request gets a worker of its own, and is done when that has ended. */
  onPrint?(stream: Stream, bytes: Buffer): void;
}

/** The run's way to Python. The process starts with the first request. */
export class Python {
  private process: PluginProcess | undefined;
  private readonly paths = new Map<string, string | null>();

  constructor(private readonly host: PythonHost) {}

  /**
   * For work that `evaluate` runs. Each message is one effect, so a later pass hears the same questions again and
   * sends nothing twice. Variables are thereby read within the pass, where they may wait in turn.
   */
  call<Outcome, Asked = never>(request: Request, answer?: (question: Asked) => unknown): Outcome {
    let turn = this.effect(JSON.stringify(request), () => this.open(request));
    while (turn.message.kind === 'question') {
      const { conversation, message } = turn;
      const reply = replyTo(message.body, answer);
      turn = this.effect(`reply ${conversation.id}`, () => conversation.reply(reply));
    }
    return this.outcomeOf(request, turn.conversation, turn.message);
  }

  /** For a value that is remembered, which as an effect would be missing from the next pass. It asks no questions. */
  block<Outcome>(request: Request): Outcome {
    const conversation = this.open(request);
    return this.outcomeOf(request, conversation, blockFor(conversation));
  }

  async talk<Outcome, Asked = never>(request: Request, options: TalkOptions<Asked> = {}): Promise<Outcome> {
    const conversation = this.open(request, options.onPrint);
    let message = await conversation.next(options.signal);
    while (message.kind === 'question') {
      try {
        conversation.reply({ answer: await options.answer?.(message.body as Asked) });
      } catch (error) {
        const isForPlugin =
          !options.signal?.aborted && (error instanceof UserError || error instanceof UnreachableError);
        if (!isForPlugin) conversation.cancel();
        if (!isForPlugin) throw error;
        conversation.reply({ error: error.message, isUnreachable: error instanceof UnreachableError });
      }
      message = await conversation.next(options.signal);
    }
    const hasFinished = options.onPrint !== undefined && message.kind === 'ended' && message.body === 0;
    return this.outcomeOf(request, conversation, hasFinished ? { kind: 'done', body: undefined } : message);
  }

  /** A fault as the user reads it: with the plugin's file, and with Python's traceback only from `-vvv`. */
  errorOf({ message, place, traceback, isUndefined }: Fault, request: Pick<Request, 'kind' | 'name'>): UserError {
    if (isUndefined) return new UndefinedError(new Undefined(message));
    const [path = this.paths.get(`${request.kind} ${request.name}`), line] = place ?? [];
    const where = path ? ` (${displayPath(path)}${line ? `:${line}` : ''})` : '';
    const trace = traceback && this.host.settings.verbosity >= 3 ? `\n${traceback.trimEnd()}` : '';
    const lacksLibrary = message.startsWith('ModuleNotFoundError: ');
    const hint = lacksLibrary ? 'install that library for the Python that ansible-core is installed under' : undefined;
    return new UserError(`${message}${where}${trace}`, { hint });
  }

  async close(): Promise<void> {
    await this.process?.close();
  }

  private effect(key: string, send: () => Conversation): { conversation: Conversation; message: Message } {
    let conversation: Conversation;
    return blockedOrAwaited(
      (milliseconds) => {
        conversation = send();
        const wait = this.process?.isStarting ? 0 : milliseconds;
        const message = milliseconds === Infinity ? blockFor(conversation) : conversation.block(wait);
        return message && { conversation, message };
      },
      async (signal) => ({ conversation, message: await conversation.next(signal) }),
      key,
    );
  }

  private open(request: Request, onPrint?: TalkOptions<never>['onPrint']): Conversation {
    const { search } = this.host;
    this.process ??= this.start();
    return this.process.open(
      { ...request, folders: search.foldersWithPlugins() },
      // What any but a callback prints is dropped, as Ansible does from 2.19 on: it may belong to a task with `no_log`.
      { alone: onPrint !== undefined, onPrint: onPrint ?? (() => {}) },
    );
  }

  private start(): PluginProcess {
    const { settings, setup } = this.host;
    const core = ansibleCoreFolder(settings);
    if (core === undefined) throw lackOfCoreForPlugins();
    const env = {
      ...settings.env,
      ANSIBLE_CONFIG: settings.configFile,
      ANSIBLE_COLLECTIONS_PATH: settings.collectionsPath.join(':'),
      PYTHONUTF8: '1',
    };
    return new PluginProcess({ core, cwd: settings.cwd, env, setup: setup(), onNotice: (notice) => this.note(notice) });
  }

  private note(notice: Notice): void {
    if (notice.kind === 'found') this.paths.set(notice.body.slice(0, 2).join(' '), notice.body[2]);
    else if (notice.kind === 'warning') this.host.warn(notice.body);
    else this.host.say(notice.body, notice.kind === 'display' ? 0 : 1);
  }

  private outcomeOf<Outcome>(request: Request, { stderr }: Conversation, message: Message): Outcome {
    if (message.kind === 'broken') throw new UserError(message.body.message, message.body);
    if (message.kind === 'failed' && message.body.isUnreachable && request.kind === 'action') {
      throw new UnreachableError(message.body.message);
    }
    if (message.kind === 'failed') throw this.errorOf(message.body, request);
    if (message.kind !== 'ended') return message.body as Outcome;
    const how = message.body < 0 ? `was ended by signal ${-message.body}` : `exited with code ${message.body}`;
    throw this.errorOf({ message: `its process ${how}`, traceback: stderr }, request);
  }
}

function replyTo<Asked>(question: Question, answer: ((question: Asked) => unknown) | undefined): Reply {
  try {
    return { answer: answer?.(question as Asked) };
  } catch (error) {
    if (error instanceof UserError) return { error: error.message };
    throw error;
  }
}

function blockFor(conversation: Conversation): Message {
  const message = conversation.block(LONGEST_BLOCK_MILLISECONDS);
  if (message !== undefined) return message;
  conversation.cancel();
  const limit = `${LONGEST_BLOCK_MILLISECONDS / 1000} seconds`;
  return { kind: 'failed', body: { message: `it was interrupted, or gave no answer within ${limit}` } };
}
