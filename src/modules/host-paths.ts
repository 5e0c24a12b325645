import type { HostReader } from '../host/access.js';
import { Script, sh } from '../host/script.js';
import type { ArgumentSpec } from './arguments.js';
import { printVariable } from './shell-paths.js';

const VARIABLE = /\$(\w+)|\$\{(\w+)\}/g;
const HOME = /^~([A-Za-z_][\w.-]*)?(?=\/|$)/;

/** Expands the arguments that are paths on the host. Plain paths, which nearly all are, cost no round trip. */
export async function expandPathArguments(
  spec: ArgumentSpec,
  values: Record<string, unknown>,
  reader: HostReader,
): Promise<void> {
  const expand = async (path: unknown): Promise<unknown> => (needsHost(path) ? expandOnHost(path, reader) : path);
  const pending = Object.entries(values)
    .filter(([name, value]) => spec[name]?.traits.hostPath && [value].flat().some(needsHost))
    .map(async ([name, value]) => {
      values[name] = await (Array.isArray(value) ? Promise.all(value.map(expand)) : expand(value));
    });
  await Promise.all(pending);
}

/** `$NAME`, `${NAME}` and then a leading `~` or `~user`, as Python does it: what is not known stays as written. */
export async function expandOnHost(text: string, reader: HostReader): Promise<string> {
  return expandHome(await expandVariables(text, reader), reader);
}

function needsHost(path: unknown): path is string {
  return typeof path === 'string' && (path.startsWith('~') || path.includes('$'));
}

async function expandVariables(text: string, reader: HostReader): Promise<string> {
  const names = new Set(Array.from(text.matchAll(VARIABLE), ([, bare, braced]) => bare ?? braced ?? ''));
  if (names.size === 0) return text;
  const values = new Map(
    await Promise.all(
      Array.from(names, async (name) => {
        const { code, stdout } = await reader.query(printVariable(name), { usersCommand: true });
        return [name, code === 0 ? stdout.toString().slice(0, -1) : undefined] as const;
      }),
    ),
  );
  return text.replace(VARIABLE, (whole, bare?: string, braced?: string) => values.get(bare ?? braced ?? '') ?? whole);
}

async function expandHome(text: string, reader: HostReader): Promise<string> {
  const [prefix] = HOME.exec(text) ?? [];
  if (prefix === undefined) return text;
  // The shell expands a tilde only where it is not quoted. The pattern admits nothing else that a shell reads.
  const { stdout } = await reader.query(sh`printf %s ${new Script(prefix)}`);
  return stdout.toString().replace(/\/+$/, '') + text.slice(prefix.length) || '/';
}
