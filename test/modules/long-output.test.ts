import { expect } from 'chai';
import { Project, recapOf } from '../support/project.js';

describe('a long output', () => {
  it('is registered whole, and its lines are a list like any other', async () => {
    const that = [
      'printed.stdout | length == 6888895',
      'printed.stdout_lines | length == 1000000',
      'printed.stdout_lines[-2:] == ["999999", "1000000"]',
      '"600000" in printed.stdout_lines',
      'printed.stdout_lines | join(newline) | hash == printed.stdout | hash',
      '(printed.stdout_lines | to_json).startswith(\'["1", "2"\')',
    ];
    const tasks = [{ command: 'seq 1000000', register: 'printed' }, { assert: { that, quiet: true } }];
    const play = { hosts: 'h1', gather_facts: false, vars: { newline: '\n' }, tasks };

    const { stdout } = await new Project({ 'site.yml': JSON.stringify([play]) }).run();

    expect(recapOf(stdout, 'h1'), stdout.slice(0, 2000)).to.include({ ok: 2, failed: 0 });
  });
});
