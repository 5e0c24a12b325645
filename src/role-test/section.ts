import { readFileSync } from 'node:fs';
import { onFile } from '../disk/file-error.js';
import type { Position, SourceFile } from '../errors/position.js';
import { didYouMean } from '../errors/suggest.js';
import { LoadError } from '../errors/user-error.js';
import { toJson } from '../values/json.js';
import { toText } from '../values/print.js';
import { EncryptedText, TemplateText, type RawValue } from '../values/raw-value.js';
import { isDict, type Dict, type Value } from '../values/value.js';
import { parseYaml } from '../yaml/parse.js';
import { SourceDict, SourceList } from '../yaml/source-nodes.js';

/** A key that has no effect. It has a hint if it looks like a misspelling. */
export interface IgnoredKey {
  readonly position: Position;
  readonly hint: string | undefined;
}

/** A mapping in a file of settings, read by type, with errors that name the place. Later layers win. */
export class Section {
  constructor(
    private readonly layers: readonly SourceDict[],
    /** Where it is, or where it is missing from. */
    readonly position: Position,
    /** The keys that lead to it, each with a dot after it. */
    private readonly path = '',
    /** Shared by all sections of a file. */
    readonly ignored = new Map<string, IgnoredKey>(),
  ) {}

  static ofFile(path: string): Section {
    return Section.ofSources([readSource(path)]);
  }

  static ofSources(files: readonly [...SourceFile[], SourceFile]): Section {
    const layers = files.flatMap((file) => {
      const document = parseYaml(file);
      if (document instanceof SourceDict) return [document];
      if (document === null) return [];
      throw new LoadError('this file must hold a mapping', { position: { file, offset: 0 } });
    });
    return new Section(layers, { file: files.at(-1) ?? files[0], offset: 0 });
  }

  keys(): string[] {
    return [...new Set(this.layers.flatMap((layer) => [...layer.keys()].map(toText)))];
  }

  has(key: string): boolean {
    return (this.raw(key) ?? null) !== null;
  }

  positionOf(key: string): Position {
    return this.holder(key)?.valuePosition(key) ?? this.position;
  }

  fault(key: string, message: string, hint?: string): LoadError {
    return new LoadError(message, { position: this.positionOf(key), hint });
  }

  allowOnly(known: readonly string[], what: string): void {
    const key = this.keys().find((candidate) => !known.includes(candidate));
    if (key === undefined) return;
    throw new LoadError(`"${key}" is not supported in ${what}`, this.unknown(key, known));
  }

  /** For a mapping in which Molecule allows any key, and ignores those that it does not know. */
  ignoreOthers(known: readonly string[]): void {
    for (const key of this.keys())
      if (!known.includes(key)) this.ignored.set(this.path + key, this.unknown(key, known));
  }

  /** Templates stay as they were written. */
  value(key: string): Value {
    const raw = this.raw(key) ?? null;
    return raw instanceof SourceDict ? this.section(key).data() : plain(raw, this.positionOf(key));
  }

  data(): Dict {
    return new Map(this.keys().map((key) => [key, this.value(key)]));
  }

  text(key: string): string | undefined {
    const value = this.value(key);
    if (isDict(value) || Array.isArray(value)) throw this.fault(key, `"${key}" must be text`);
    return value === null ? undefined : toText(value);
  }

  requiredText(key: string, what: string): string {
    const text = this.text(key);
    if (!text) throw this.fault(key, `${what} needs "${key}"`);
    return text;
  }

  flag(key: string): boolean | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    if (/^(true|yes|1|false|no|0)$/i.test(text)) return /^[ty1]/i.test(text);
    throw this.fault(key, `"${key}" must be true or false`);
  }

  /** A list of texts, or one text. */
  texts(key: string): string[] {
    const value = this.value(key) ?? [];
    const items = Array.isArray(value) ? value : [value];
    if (items.some((item) => isDict(item) || Array.isArray(item)))
      throw this.fault(key, `"${key}" must be a list of texts`);
    return items.map(toText);
  }

  /** A mapping of a program's options, as its flags: `{v: true, tb: short}` gives `-v --tb=short`. */
  asFlags(except: readonly string[] = []): string[] {
    return this.keys()
      .filter((key) => !except.includes(key))
      .flatMap((key) => {
        const [value, isShort] = [this.value(key), /^(.|v+)$/.test(key)];
        const flag = isShort ? `-${key}` : `--${key.replaceAll('_', '-')}`;
        if (typeof value === 'boolean') return value ? [flag] : [];
        const texts = isDict(value) ? [toJson(value)] : this.texts(key);
        return texts.flatMap((text) => (isShort ? [flag, text] : [`${flag}=${text}`]));
      });
  }

  /** This mapping, with the keys of `other` on top. */
  under(other: Section): Section {
    const position = other.layers.length > 0 ? other.position : this.position;
    return new Section(
      [...this.layers, ...other.layers],
      position,
      other.layers.length > 0 ? other.path : this.path,
      this.ignored,
    );
  }

  /** A mapping of texts. */
  textsByName(key: string): Record<string, string> {
    const section = this.section(key);
    return Object.fromEntries(section.keys().map((name) => [name, section.text(name) ?? '']));
  }

  section(key: string): Section {
    if (this.has(key) && !(this.raw(key) instanceof SourceDict)) throw this.fault(key, `"${key}" must be a mapping`);
    const layers = this.layers.map((layer) => layer.get(key)).filter((value) => value instanceof SourceDict);
    return new Section(layers, this.positionOf(key), `${this.path}${key}.`, this.ignored);
  }

  sections(key: string): Section[] {
    if (!this.has(key)) return [];
    const list = this.raw(key);
    if (!(list instanceof SourceList)) throw this.fault(key, `"${key}" must be a list`);
    return list.map((item, index) => {
      const position = list.itemPosition(index);
      if (item instanceof SourceDict) return new Section([item], position, `${this.path}${key}.`, this.ignored);
      throw new LoadError(`each item of "${key}" must be a mapping`, { position });
    });
  }

  private unknown(key: string, known: readonly string[]): IgnoredKey {
    const longer = known.find((name) => name.startsWith(`${key}_`));
    const hint = longer ? `did you mean "${longer}"?` : didYouMean(key, known);
    return { position: this.holder(key)?.keyPosition(key) ?? this.position, hint };
  }

  private raw(key: string): RawValue | undefined {
    return this.holder(key)?.get(key);
  }

  private holder(key: string): SourceDict | undefined {
    return this.layers.findLast((layer) => layer.has(key));
  }
}

export function readSource(path: string): SourceFile {
  return { path, text: onFile('read', path, () => readFileSync(path, 'utf8')) };
}

export function plain(raw: RawValue, position: Position): Value {
  if (raw instanceof TemplateText) return raw.source;
  if (raw instanceof EncryptedText) throw new LoadError('!vault cannot be used in this file', { position });
  if (raw instanceof Map) return new Map(Array.from(raw, ([key, value]) => [key, plain(value, position)]));
  return Array.isArray(raw) ? Array.from(raw, (item) => plain(item, position)) : raw;
}
