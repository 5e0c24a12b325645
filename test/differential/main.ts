// npm run differential -- [--reference PATH] [--seed N] [--count N]
// Each part reads these flags, and prints the cases on which the two tools differ.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const reference = ['--reference', process.env.CONN3X_REFERENCE ?? 'ansible-playbook'];

for (const part of ['templates.ts', 'edits.ts', 'playbooks.ts']) {
  const script = fileURLToPath(new URL(part, import.meta.url));
  const args = [...process.execArgv, script, ...reference, ...process.argv.slice(2)];
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
