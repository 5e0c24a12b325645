// Rewrites the blocks between <!-- generated:NAME --> and <!-- /generated --> in the manual.
// With --check it writes nothing, and fails if a block is stale.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { GENERATORS } from './docs/generators.js';

const BLOCK = /^<!-- generated:(\S+) -->\n[^]*?^<!-- \/generated -->$/gm;

const isCheck = process.argv.includes('--check');
const pages = [...readdirSync('docs').map((name) => `docs/${name}`), 'ansible-compat.md', 'README.md'];

for (const page of pages.filter((path) => path.endsWith('.md') && existsSync(path))) {
  const old = readFileSync(page, 'utf8');
  const fresh = await regenerate(page, old);
  if (fresh === old) continue;
  if (isCheck) fail(`${page} is stale: run "npm run docs"`);
  else writeFileSync(page, fresh);
}

async function regenerate(page: string, text: string): Promise<string> {
  const blocks = [...text.matchAll(BLOCK)];
  if (blocks.length !== (text.match(/^<!-- generated:/gm)?.length ?? 0)) {
    fail(`${page}: a generated block is never closed`);
    return text;
  }
  let fresh = text;
  for (const [block, name = ''] of blocks) {
    const body = await GENERATORS[name]?.();
    if (body === undefined) fail(`${page}: there is no generator "${name}" in scripts/docs/generators.ts`);
    else fresh = fresh.replace(block, () => `<!-- generated:${name} -->\n${body}\n<!-- /generated -->`);
  }
  return fresh;
}

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}
