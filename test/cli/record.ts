// Records what Ansible's other commands print: npx tsx test/cli/record.ts PATH/TO/bin [adhoc|inventory|conformance...]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { conformanceSessions, FIXTURES, fixtureSession, transcriptOf } from './transcripts.js';

const [bin, ...given] = process.argv.slice(2);
const wanted = (name: string) => given.length === 0 || given.includes(name);

for (const [name, program] of Object.entries({ adhoc: 'ansible', inventory: 'ansible-inventory' })) {
  if (!wanted(name)) continue;
  writeFileSync(join(FIXTURES, name, 'expected.txt'), await transcriptOf(join(bin, program), fixtureSession(name)));
}

if (wanted('conformance')) {
  const transcripts: Record<string, string> = {};
  for (const [name, session] of conformanceSessions()) {
    // Cases of Python plugins and of older versions need more than this ansible-core.
    if (!/^(plugins|older)\//.test(name))
      transcripts[name] = await transcriptOf(join(bin, 'ansible-inventory'), session);
  }
  writeFileSync(join(FIXTURES, 'conformance-inventories.json'), `${JSON.stringify(transcripts, null, 2)}\n`);
}
