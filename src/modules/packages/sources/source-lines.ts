import { ModuleFailure } from '../../module.js';

/** The source in a line of a `.list` file, with single spaces and no comment, and whether a `#` disables it. */
function sourceIn(line: string): { readonly source: string; readonly enabled: boolean } | undefined {
  const [, hash, text = ''] = /^\s*(#?)([^#]*)/.exec(line) ?? [];
  const source = text.trim().split(/\s+/).join(' ');
  return /^(deb|deb-src) /.test(source) ? { source, enabled: hash === '' } : undefined;
}

export function parseSource(repo: string): string {
  const found = repo.trim().includes('\n') ? undefined : sourceIn(repo);
  if (!found?.enabled) throw new ModuleFailure(`Invalid repository string: ${repo}`);
  return found.source;
}

/** Ansible's name for the file of a source: the letters and digits of its address, without any password. */
export function fileNameFor(source: string): string {
  const [, address = ''] = source.replaceAll(/\[[^\]]+\]|\w+:\/\//g, '').split(/\s+/);
  return plainName(address.replace(/^.*?@/, ''));
}

export function plainName(text: string): string {
  return (text.match(/[a-z\d]+/gi) ?? []).join('_');
}

export function mentions(content: string, source: string): boolean {
  return content.split('\n').some((line) => sourceIn(line)?.source === source);
}

export function withSourceEnabled(content: string, source: string): string {
  const enable = (line: string): string => (sourceIn(line)?.source === source ? line.replace(/^\s*#\s*/, '') : line);
  return content.split('\n').map(enable).join('\n');
}

export function withSourceAdded(content: string, source: string): string {
  return `${content}${content === '' || content.endsWith('\n') ? '' : '\n'}${source}\n`;
}

/** A line that is disabled stays. */
export function withoutSource(content: string, source: string): string {
  const isKept = (line: string): boolean => sourceIn(line)?.source !== source || sourceIn(line)?.enabled === false;
  return content
    .split(/(?<=\n)/)
    .filter(isKept)
    .join('');
}
