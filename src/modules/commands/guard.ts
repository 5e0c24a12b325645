import type { HostReader } from '../../host/access.js';
import { quote, Script, sh } from '../../host/script.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { ModuleFailure } from '../module.js';

export const GUARD_ARGUMENTS = {
  chdir: arg.path().optional(),
  creates: arg.path().optional(),
  removes: arg.path().optional(),
};
type Guards = ArgumentsOf<typeof GUARD_ARGUMENTS>;

/** `open` means that the command should run. Otherwise this names the argument that holds it back. */
export type GuardResult = 'open' | 'creates' | 'removes' | 'chdir';

export function isGuarded({ creates, removes }: Guards): boolean {
  return Boolean(creates || removes);
}

/** Tests `creates` and then `removes`, as patterns within `chdir`. It starts no program on the host. */
export async function testGuards({ chdir, creates, removes }: Guards, reader: HostReader): Promise<GuardResult> {
  const { code, stdout, stderr } = await reader.query(
    sh`
      found() { for path do if [ -e "$path" ] || [ -h "$path" ]; then return 0; fi; done; return 1; }
      if ${creates ? sh`found ${pattern(creates)}` : sh`false`}; then printf creates
      elif ${removes ? sh`! found ${pattern(removes)}` : sh`false`}; then printf removes
      else printf open; fi`,
    { cwd: chdir || undefined },
  );
  if (code === 125) return 'chdir';
  const guard = (['open', 'creates', 'removes'] as const).find((word) => word === stdout.toString());
  if (guard === undefined) throw new ModuleFailure(`could not test creates or removes: ${stderr.toString().trim()}`);
  return guard;
}

/** Quotes all but the wildcards. */
function pattern(glob: string): Script {
  const pieces = glob.split(/(\*|\?|\[!?\]?[^\]/]*\])/);
  return new Script(pieces.map((piece, index) => (index % 2 === 0 ? piece && quote(piece) : wildcard(piece))).join(''));
}

function wildcard(piece: string): string {
  if (!piece.startsWith('[')) return piece;
  return piece.replace(/(?<=^\[!?|.)[^\w!\][-]/gsu, (character) => (character === '\n' ? "'\n'" : `\\${character}`));
}
