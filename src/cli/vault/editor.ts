import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onFile } from '../../disk/file-error.js';
import { UserError } from '../../errors/user-error.js';
import { wiping } from './files.js';

/** Lets the user change `text` in a private folder, which then goes, with the editor's own swap and backup files. */
export async function runEditor(command: string, name: string, text: Buffer): Promise<Buffer> {
  const signals = new HeldSignals();
  const folder = onFile('write in', tmpdir(), () => mkdtempSync(join(tmpdir(), 'conn3x-vault-')));
  const path = join(folder, name);
  try {
    onFile('write', path, () => writeFileSync(path, text, { mode: 0o600 }));
    // As git does: the setting is a shell command, and the file is its last argument.
    signals.editor = spawn('/bin/sh', ['-c', `exec ${command} "$1"`, 'sh', path], { stdio: 'inherit' });
    const [code, signal] = await once(signals.editor, 'exit');
    const ending = signals.received ?? signal ?? (code === 0 ? undefined : `exit code ${code}`);
    if (ending) throw new UserError(`the editor "${command}" ended with ${ending}, so nothing was saved`);
    return onFile('read', path, () => readFileSync(path));
  } finally {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isFile()) wiping(join(folder, entry.name), () => rmSync(join(folder, entry.name)));
    }
    rmSync(folder, { recursive: true, force: true });
    signals.release();
  }
}

/** No signal may end us while plain text is on disk. */
class HeldSignals {
  editor: ChildProcess | undefined;
  received: NodeJS.Signals | undefined;

  constructor() {
    for (const [signal, listener] of this.listeners) process.on(signal, listener);
  }

  release(): void {
    for (const [signal, listener] of this.listeners) process.off(signal, listener);
  }

  private readonly passOn = (signal: NodeJS.Signals): void => {
    this.received = signal;
    this.editor?.kill(signal);
  };

  /** The terminal sends the first two to the editor as well, for which they are only keys. */
  private readonly listeners = [
    ['SIGINT', () => {}],
    ['SIGQUIT', () => {}],
    ['SIGTERM', this.passOn],
    ['SIGHUP', this.passOn],
  ] as const;
}
