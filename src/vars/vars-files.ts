import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { expandHome } from '../disk/home.js';
import { displayPath } from '../errors/position.js';
import { contentOf, itemsAt, requireMapping } from '../playbook/fields.js';
import type { Keyword, PlayHead } from '../playbook/tree.js';
import type { TemplateServices, Templater } from '../template/contract.js';
import { toText } from '../values/print.js';
import type { RawDict } from '../values/raw-value.js';
import { UndefinedError } from '../values/undefined.js';

/** A play's `vars_files`. A name may use a host's facts, so it is rendered each time; each file is read once. */
export class VarsFiles {
  private readonly entries: readonly Keyword[];
  private readonly contentByName = new Map<string, RawDict>();

  constructor(
    private readonly play: PlayHead,
    private readonly services: TemplateServices,
  ) {
    this.entries = itemsAt(play.source, 'vars_files');
  }

  /** `templaterWith` sees the files before the one that is named. */
  layers(templaterWith: (earlier: readonly RawDict[]) => Templater, host: string | undefined): RawDict[] {
    const layers: RawDict[] = [];
    for (const entry of this.entries) {
      const names = this.choices(entry, () => templaterWith([...layers]));
      const content = names.reduce<RawDict | undefined>((found, name) => found ?? this.content(name), undefined);
      if (content) layers.push(content);
      // An earlier play may yet write the file, so it is missed only when a host needs it.
      else if (names.length > 0 && host !== undefined) {
        this.services.warn(`the vars file ${names.join(' or ')} was not found, and is left out`, entry.position);
      }
    }
    return layers;
  }

  /** An entry is a name, or a list of which the first that exists is taken. One that needs an unknown fact waits. */
  private choices({ value }: Keyword, templater: () => Templater): string[] {
    if (typeof value === 'string') return [value];
    try {
      const rendered = templater().resolve(value) ?? [];
      return (Array.isArray(rendered) ? rendered : [rendered]).map((name) => toText(name));
    } catch (error) {
      if (error instanceof UndefinedError) return [];
      throw error;
    }
  }

  private content(name: string): RawDict | undefined {
    const known = this.contentByName.get(name);
    if (known) return known;
    const expanded = expandHome(name, this.services.env);
    const { folder } = this.play;
    const path = [resolve(folder, 'vars', expanded), resolve(folder, expanded)].find((file) => existsSync(file));
    if (path === undefined) return undefined;
    const data = this.services.loadData(path);
    const content: RawDict = data === null ? new Map() : requireMapping(contentOf(path, data), displayPath(path));
    this.contentByName.set(name, content);
    return content;
  }
}
