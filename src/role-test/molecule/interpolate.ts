import type { SourceFile } from '../../errors/position.js';
import { LoadError } from '../../errors/user-error.js';

type Environment = Readonly<Record<string, string | undefined>>;

const PLACEHOLDER = /\$(?:\$|([a-z_]\w*)|\{([a-z_]\w*)(?:(:?-)((?:\$\{[^}\n]*\}|[^}\n])*))?\}|(\{))/gi;

/** Expands `$VAR`, `${VAR}`, `${VAR-default}`, `${VAR:-default}` and `$$` in the text, before it is read as YAML. */
export function interpolate(file: SourceFile, environment: Environment): SourceFile {
  let holdsValues = false;
  const expand = (text: string, start: number): string =>
    text.replace(PLACEHOLDER, (whole: string, ...parts: [...(string | undefined)[], number, string]) => {
      const [bare, braced, operator, fallback = '', broken] = parts.slice(0, 5).map((part) => part?.toString());
      const offset = start + Number(parts[5]);
      if (broken !== undefined) return refuseOutsideComment(file, offset, whole);
      if (whole === '$$') return '$';
      const value = environment[bare ?? braced ?? ''];
      if (value === undefined || (value === '' && operator === ':-')) return expand(fallback, offset);
      holdsValues = true;
      return value;
    });
  const text = expand(file.text, 0);
  // A variable may hold a secret, which the excerpt in an error would show.
  return { path: file.path, text, secret: holdsValues };
}

function refuseOutsideComment(file: SourceFile, offset: number, whole: string): string {
  const line = file.text.slice(file.text.lastIndexOf('\n', offset) + 1, offset);
  if (line.trimStart().startsWith('#')) return whole;
  throw new LoadError('expected ${NAME}, ${NAME-default} or ${NAME:-default}', {
    position: { file, offset, length: 2 },
    hint: 'write $$ for a dollar sign',
  });
}
