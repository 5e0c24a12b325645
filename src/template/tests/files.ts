import { lstatSync, readFileSync, statSync } from 'node:fs';
import { statusOf } from '../../disk/status.js';
import { onFile } from '../../disk/file-error.js';
import { recorded } from '../../effects/evaluation.js';
import { requireText } from '../../values/arguments.js';
import { isEncrypted } from '../../vault/envelope.js';
import { withAliases } from '../plugin-table.js';
import type { CallContext } from '../plugin.js';
import { joinPath } from '../posix-path.js';
import type { TestBody, TestTable } from './table.js';

/** These look at the controller, never at the host. */
export const fileTests: TestTable = withAliases<TestBody>({
  'abs is_abs': (input) => requireText(input).startsWith('/'),
  exists: ofPath((path) => statusOf(path) !== undefined),
  link_exists: ofPath((path) => statusOf(path, lstatSync) !== undefined),
  'file is_file': ofPath((path) => statusOf(path)?.isFile()),
  'directory is_dir': ofPath((path) => statusOf(path)?.isDirectory()),
  'link is_link': ofPath((path) => statusOf(path, lstatSync)?.isSymbolicLink()),
  'mount is_mount': ofPath(isMountPoint),
  'same_file is_same_file': (input, args, context) =>
    examine(requireText(input), identityOf, context) === examine(args.text('f2'), identityOf, context),
  vaulted_file: ofPath((path) => isEncrypted(onFile('read', path, () => readFileSync(path)))),
});

function ofPath(holds: (path: string) => boolean | undefined): TestBody {
  return (input, _, context) => examine(requireText(input), holds, context) ?? false;
}

function examine<Answer>(path: string, look: (path: string) => Answer, { templater }: CallContext): Answer {
  return recorded(() => look(path && joinPath(templater.services.cwd, path)), `examine ${path}`);
}

function isMountPoint(path: string): boolean {
  const [own, parent] = [statusOf(path, lstatSync), statusOf(`${path}/..`)];
  if (!own || !parent || own.isSymbolicLink()) return false;
  return own.dev !== parent.dev || own.ino === parent.ino;
}

function identityOf(path: string): string {
  const { dev, ino } = onFile('examine', path, () => statSync(path, { bigint: true }));
  return `${dev}:${ino}`;
}
