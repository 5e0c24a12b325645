import { digestOf, MARKS, type Identity, type Origin, type TaskIdentity } from './identity.js';

// What lies in a host's state folder: one line of JSON in each file. docs/handler-reference.md describes the format.

const FORMAT = 1;

export interface DebtRecord extends Origin {
  readonly kind: 'debt';
  readonly run: string;
  readonly owedTo: 'handler' | 'subscriber';
  readonly owed: Identity;
  /** Set when a reboot began to clear it: the mark of the boot that it was to end. */
  readonly boot?: string | undefined;
  /** When it first became owed, and by whose run. The first release wrote neither. */
  readonly since?: string | undefined;
  readonly by?: string | undefined;
  /** The task acted on another machine than its host, so that machine cannot be taken for the host. */
  readonly delegated?: true | undefined;
  /** Digests of the items that changed, if the task loops and registers its result. */
  readonly items?: readonly string[] | undefined;
  /** Handlers that have finished, and whose results this one reads. */
  readonly needs?: readonly NeededHandler[] | undefined;
}

export interface NeededHandler {
  readonly digest: string;
  readonly changed: boolean;
}

/** Which tasks named a handler when it last ran. */
export interface WiringRecord {
  readonly kind: 'wiring';
  readonly name: string;
  /** One digest for those that were known before the run. */
  readonly known: string;
  /** A digest for each that was found as it ran, behind a templated `notify` or include. */
  readonly found: readonly string[];
}

export interface RevisionRecord {
  readonly kind: 'revision';
  readonly name: string;
  readonly revision: string;
}

export interface TriggerRecord {
  readonly kind: 'trigger';
  readonly name: string;
  readonly salt: string;
  readonly digest: string;
  /** Set when a reboot began: the record counts only once that boot has ended. */
  readonly boot?: string | undefined;
}

export type JournalRecord = DebtRecord | WiringRecord | RevisionRecord | TriggerRecord;

/** Inventory hosts can share a machine, so each one's files start with a digest of its name. */
export function filePrefix(host: string): string {
  return digestOf('host', host).slice(0, 16);
}

export function fileName(host: string, kind: JournalRecord['kind'], key: string): string {
  return `${filePrefix(host)}.${kind}.${key}`;
}

export function formatRecord(host: string, record: JournalRecord): string {
  return JSON.stringify({ format: FORMAT, host, ...record });
}

export interface StoredRecord {
  readonly host: string;
  readonly record: JournalRecord;
}

/** The record, or what is wrong with the file. */
export function parseRecord(file: string, text: string): StoredRecord | 'is damaged' | 'has a newer format' {
  const parsed = parseJson(text);
  if (!isObject(parsed)) return 'is damaged';
  const { format, host, ...record } = parsed;
  if (typeof format === 'number' && format > FORMAT) return 'has a newer format';
  const isSound = format === FORMAT && typeof host === 'string' && isRecord(record);
  return isSound && file.startsWith(fileName(host, record.kind, '')) ? { host, record } : 'is damaged';
}

type Check = (value: unknown) => boolean;
type Shape = Readonly<Record<string, Check>>;

const isText: Check = (value) => typeof value === 'string';
const isDigest: Check = (value) => typeof value === 'string' && /^[\da-f]+$/.test(value);
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const shaped =
  (shape: Shape): Check =>
  (value) =>
    isObject(value) && Object.entries(shape).every(([key, check]) => check(value[key]));

const IDENTITY: Record<keyof Identity, Check> = { owner: isText, name: isText, digest: isDigest };
const TASK: Record<keyof TaskIdentity, Check> = {
  ...IDENTITY,
  item: optional(isDigest),
  innerItem: optional(isDigest),
  roles: optional(listOf(isText)),
  marks: optional(shaped(Object.fromEntries(MARKS.map((mark) => [mark, isDigest])))),
  telling: optional(listOf((value) => MARKS.some((mark) => mark === value))),
};

const SHAPES = new Map<unknown, Shape>([
  [
    'debt',
    {
      run: isDigest,
      owedTo: (value) => value === 'handler' || value === 'subscriber',
      owed: shaped(IDENTITY),
      task: shaped(TASK),
      via: listOf(shaped(TASK)),
      boot: optional(isText),
      since: optional(isText),
      by: optional(isText),
      delegated: optional((value) => value === true),
      items: optional(listOf(isDigest)),
      needs: optional(listOf(shaped({ digest: isDigest, changed: (value) => typeof value === 'boolean' }))),
    },
  ],
  ['wiring', { name: isText, known: isDigest, found: listOf(isDigest) }],
  ['revision', { name: isText, revision: isDigest }],
  ['trigger', { name: isText, salt: isDigest, digest: isDigest, boot: optional(isText) }],
]);

function isRecord(value: unknown): value is JournalRecord {
  const shape = isObject(value) ? SHAPES.get(value['kind']) : undefined;
  return shape !== undefined && shaped(shape)(value);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
