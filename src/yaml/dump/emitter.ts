import { Page } from './page.js';
import type { CollectionNode, ScalarNode, YamlNode } from './represent.js';
import { chooseStyle, LINE_BREAK } from './scalar-style.js';
import { keepsBlankLines, writeScalar } from './scalar-text.js';
import type { YamlStyle } from './style.js';

const LONGEST_SIMPLE_KEY = 128;

/** Lays out nodes as libyaml does. */
export class YamlEmitter {
  private readonly page: Page;
  private readonly canonical: boolean;
  private flowDepth = 0;
  private needsEndMarker = false;

  constructor(private readonly style: YamlStyle) {
    this.page = new Page(style);
    this.canonical = style.canonical ?? false;
  }

  document(root: YamlNode): string {
    const { page } = this;
    if (this.style.explicitStart || this.canonical) page.word('---');
    if (this.canonical) page.startLine();
    this.node(root);
    page.startLine();
    if (this.style.explicitEnd || this.needsEndMarker) {
      page.word('...');
      page.startLine();
    }
    return page.text;
  }

  private node(node: YamlNode, inMapping = false): void {
    if (node.kind === 'alias') return this.page.word(`*${node.anchor}`);
    if ('text' in node) return this.scalar(node, false);
    if (node.anchor) this.page.word(`&${node.anchor}`);
    if (this.canonical) this.page.word(`!!${node.kind}`);
    if (node.flow || this.flowDepth > 0 || this.canonical || node.items.length === 0) this.flowCollection(node);
    else this.blockCollection(node, inMapping);
  }

  private scalar(node: ScalarNode, isSimpleKey: boolean): void {
    const style = this.canonical ? '"' : chooseStyle(node, { inFlow: this.flowDepth > 0, isSimpleKey });
    if (node.tag !== undefined) this.page.word(node.tag);
    else if (this.canonical || node.kind === 'binary') this.page.word(`!!${node.kind}`);
    else if (node.kind !== 'str' && style !== '') this.page.word('!');
    if (style === '|' || style === '>') this.needsEndMarker = keepsBlankLines(node.text);
    this.page.indented('flow', () => writeScalar(this.page, node.text, style, !isSimpleKey));
  }

  private blockCollection(node: CollectionNode, inMapping: boolean): void {
    const { page } = this;
    // A list under a key has its dashes in the key's column.
    page.indented(node.kind === 'seq' && inMapping && !page.inIndentation ? 'flush' : 'block', () => {
      for (const item of node.items) {
        if (Array.isArray(item)) this.blockPair(...item);
        else {
          page.entry('-');
          this.node(item);
        }
      }
    });
  }

  private blockPair(key: ScalarNode, value: YamlNode): void {
    if (isSimpleKey(key)) {
      this.page.startLine();
      this.simpleKey(key);
    } else {
      this.page.entry('?');
      this.scalar(key, false);
      this.page.entry(':');
    }
    this.node(value, true);
  }

  private flowCollection(node: CollectionNode): void {
    const { page } = this;
    page.open(node.kind === 'seq' ? '[' : '{');
    this.flowDepth++;
    page.indented('flow', () => {
      for (const [index, item] of node.items.entries()) {
        if (index > 0) page.write(',');
        this.wrap();
        if (Array.isArray(item)) this.flowPair(...item);
        else this.node(item);
      }
    });
    this.flowDepth--;
    if (this.canonical && node.items.length > 0) {
      page.write(',');
      page.startLine();
    }
    page.write(node.kind === 'seq' ? ']' : '}');
  }

  private flowPair(key: ScalarNode, value: YamlNode): void {
    if (isSimpleKey(key) && !this.canonical) this.simpleKey(key);
    else {
      this.page.word('?');
      this.scalar(key, false);
      this.wrap();
      this.page.word(':');
    }
    this.node(value, true);
  }

  private simpleKey(key: ScalarNode): void {
    this.scalar(key, true);
    this.page.write(':');
  }

  private wrap(): void {
    if (this.canonical || this.page.isFull) this.page.startLine();
  }
}

function isSimpleKey({ text }: ScalarNode): boolean {
  return !LINE_BREAK.test(text) && Buffer.byteLength(text) <= LONGEST_SIMPLE_KEY;
}
