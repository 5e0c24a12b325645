import { followedVersion } from '../../../config/followed-version.js';
import type { Project } from '../../../engine/run.js';
import { attempt } from '../../../errors/attempt.js';
import type { Position } from '../../../errors/position.js';
import { UserError } from '../../../errors/user-error.js';
import { filesNamedIn, pluginsNotNative, type PluginUse } from '../../../template/analysis/plugin-uses.js';
import type { Expression } from '../../../template/contract.js';
import { isWholeTemplate, parseExpression, parseTemplate, withPlainNewlines } from '../../../template/syntax/parse.js';
import { INLINE_SYNTAX, TemplateSyntaxError, type Syntax } from '../../../template/syntax/syntax.js';
import type { AnyNode } from '../../../template/syntax/tree.js';
import { holdsJinja, isRawDict, TemplateText, type RawValue } from '../../../values/raw-value.js';
import { sourceFileOf } from '../../../vault/decrypted.js';
import { missing, type Finding } from './finding.js';

/** Up to this version a condition is rendered as a template first, so `{{ }}` may stand anywhere in it. */
const LAST_WITH_TEMPLATED_CONDITIONS = 18;

/** Reads templates without rendering them, and collects their syntax errors and the plugins that are not native. */
export class TemplateScan {
  readonly faults: Finding[] = [];
  readonly plugins: { readonly use: PluginUse; readonly position: Position }[] = [];
  private readonly seen = new Set<unknown>();

  constructor(private readonly project: Project) {}

  /** Gives the names of the template files that its templates spell out. */
  value(raw: RawValue, near: Position): string[] {
    if (raw === null || typeof raw !== 'object' || this.isRepeat(raw)) return [];
    if (!(raw instanceof TemplateText)) {
      return Array.isArray(raw) || isRawDict(raw) ? [...raw.values()].flatMap((part) => this.value(part, near)) : [];
    }
    const parse = (): AnyNode => parseTemplate(raw.source, INLINE_SYNTAX).body;
    return this.tree(parse, () => raw.position ?? near);
  }

  condition(condition: Expression, near: Position): void {
    if (this.isRepeat(condition)) return;
    const { source, position = near } = condition;
    const mayHoldTemplates = followedVersion(this.project.settings).minor <= LAST_WITH_TEMPLATED_CONDITIONS;
    const isTemplate = isWholeTemplate(source) || (mayHoldTemplates && holdsJinja(source));
    const parse = (): AnyNode => (isTemplate ? parseTemplate(source, INLINE_SYNTAX).body : parseExpression(source));
    if (source.trim() !== '') this.tree(parse, () => position);
  }

  /** A file that only lies among the templates may be something else, so its syntax is not held against it. */
  file(path: string, syntax: Syntax, isSurelyTemplate: boolean): string[] {
    if (this.isRepeat(path)) return [];
    const bytes = attempt(() => this.project.services.readFile(path));
    if (bytes instanceof UserError) {
      this.faults.push({ ...missing('template', bytes), support: 'unchecked' });
      return [];
    }
    const file = sourceFileOf(path, bytes, withPlainNewlines(bytes.toString()));
    const parse = (): AnyNode => parseTemplate(file.text, syntax).body;
    return this.tree(parse, (offset) => ({ file, offset }), isSurelyTemplate);
  }

  private tree(parse: () => AnyNode, positionAt: (offset: number) => Position, reportsFaults = true): string[] {
    const tree = attempt(parse);
    if (!(tree instanceof UserError)) {
      for (const use of pluginsNotNative(tree)) this.plugins.push({ use, position: positionAt(use.offset) });
      return filesNamedIn(tree);
    }
    const [reason, offset] = tree instanceof TemplateSyntaxError ? [tree.problem, tree.offset] : [tree.message, 0];
    const place = positionAt(offset);
    // The problem may quote the text.
    const shown = place.file.secret ? undefined : reason;
    if (reportsFaults) this.faults.push({ support: 'missing', subject: 'syntax error', reason: shown, place });
    return [];
  }

  private isRepeat(item: unknown): boolean {
    return this.seen.size === this.seen.add(item).size;
  }
}
