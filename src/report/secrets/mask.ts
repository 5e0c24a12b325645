import { isDict, PyObject, type Dict, type Value } from '../../values/value.js';

export const MASK = '********';
/** Shorter text, such as a port or `yes`, is found everywhere, and masking it would tell what it is. */
export const SHORTEST_SECRET = 8;

/** The text that has come out of a vault so far. It only grows, and newer pieces come last. */
export interface SecretSource {
  pieces(): ReadonlySet<string>;
}

/** Hides secrets in text and values. It gives back the very same value if that holds none. */
export class SecretMask {
  /** By the hash of their first characters, so that one pass over a text finds any number of secrets. */
  readonly #spellings = new Map<number, string[]>();
  #piecesKnown = 0;

  constructor(private readonly source: SecretSource) {}

  get isEmpty(): boolean {
    this.learn();
    return this.#spellings.size === 0;
  }

  /** A secret of several lines leaves as many lines. */
  text(text: string): string {
    if (text.length < SHORTEST_SECRET || this.isEmpty) return text;
    let masked = '';
    let copied = 0;
    for (const [start, end] of this.find(text)) {
      masked += text.slice(copied, start) + text.slice(start, end).replace(/[^\r\n]+/g, MASK);
      copied = end;
    }
    return copied === 0 ? text : masked + text.slice(copied);
  }

  value(value: Value): Value {
    if (typeof value === 'string') return this.text(value);
    if (Array.isArray(value)) {
      const items = value.map((item) => this.value(item));
      return items.every((item, index) => item === value[index]) ? value : items;
    }
    if (isDict(value)) return this.keys(this.values(value));
    if (typeof value !== 'bigint' && !(value instanceof PyObject)) return value;
    const text = typeof value === 'bigint' ? String(value) : value.repr();
    const masked = this.text(text);
    return masked === text ? value : masked;
  }

  /** Leaves the keys, which in a result are the module's and not the user's. */
  values(dict: Dict): Dict {
    let masked: Dict | undefined;
    for (const [key, value] of dict) {
      const shown = this.value(value);
      if (!Object.is(shown, value)) (masked ??= new Map(dict)).set(key, shown);
    }
    return masked ?? dict;
  }

  private keys(dict: Dict): Dict {
    if ([...dict.keys()].every((key) => typeof key !== 'string' || this.text(key) === key)) return dict;
    return new Map(Array.from(dict, ([key, value]) => [typeof key === 'string' ? this.text(key) : key, value]));
  }

  /** The stretches that secrets cover, in order. Secrets that overlap make one. */
  private find(text: string): [start: number, end: number][] {
    const stretches: [number, number][] = [];
    let hash = 0;
    for (let index = 0; index < text.length; index++) {
      hash = rolled(hash, text.charCodeAt(index));
      const candidates = this.#spellings.get(hash);
      if (candidates === undefined) continue;
      const start = index + 1 - SHORTEST_SECRET;
      for (const secret of candidates) {
        if (start < 0 || !text.startsWith(secret, start)) continue;
        const last = stretches.at(-1);
        if (last && start < last[1]) last[1] = Math.max(last[1], start + secret.length);
        else stretches.push([start, start + secret.length]);
      }
    }
    return stretches;
  }

  private learn(): void {
    const pieces = this.source.pieces();
    if (pieces.size === this.#piecesKnown) return;
    for (const secret of [...pieces].slice(this.#piecesKnown)) {
      if (secret.length < SHORTEST_SECRET) continue;
      for (const spelling of spellingsOf(secret)) this.add(spelling);
    }
    this.#piecesKnown = pieces.size;
  }

  private add(spelling: string): void {
    let hash = 0;
    for (let index = 0; index < SHORTEST_SECRET; index++) hash = rolled(hash, spelling.charCodeAt(index));
    const others = this.#spellings.get(hash);
    if (others) others.push(spelling);
    else this.#spellings.set(hash, [spelling]);
  }
}

/** Each step shifts by four bits, so only the last eight characters count. */
function rolled(hash: number, character: number): number {
  return (hash << 4) ^ character;
}

/** A secret as it is, and as the usual filters and error messages rewrite it. */
function spellingsOf(secret: string): Set<string> {
  const bytes = Buffer.from(secret);
  const json = JSON.stringify(secret).slice(1, -1);
  const python = secret.replaceAll('\\', '\\\\');
  const url = encodeURIComponent(bytes.toString()).replace(/[!'()*]/g, (mark) => `%${hex(mark, 2).toUpperCase()}`);
  return new Set([
    secret,
    json,
    json.replace(/[^ -~]/g, (unit) => `\\u${hex(unit, 4)}`),
    python,
    python.replaceAll("'", "\\'"),
    secret.replaceAll("'", "''"),
    secret.replaceAll("'", `'"'"'`),
    url,
    url.replaceAll('%2F', '/'),
    bytes.toString('base64'),
    Buffer.from(`${secret}\n`).toString('base64'),
  ]);
}

function hex(unit: string, digits: number): string {
  return unit.charCodeAt(0).toString(16).padStart(digits, '0');
}
