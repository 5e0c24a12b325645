import { existsSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { splitWords } from '../../src/values/shell-words.js';
import { ModuleHost } from '../support/module.js';
import { Project } from '../support/project.js';

describe('command modules', () => {
  const host = new ModuleHost();
  after(() => host.close());
  const resultOf = async (...call: Parameters<ModuleHost['call']>) => (await host.call(...call)).result;

  it('split words as Python does', () => {
    expect(splitWords(String.raw`a "b c"d '' e\ f $'x' "g\\h\i\"" # j`)).to.deep.equal([
      'a',
      'b cd',
      '',
      'e f',
      '$x',
      'g\\h\\i"',
      '#',
      'j',
    ]);
    expect(() => splitWords("a 'b")).to.throw('No closing quotation');
  });

  describe('command', () => {
    it('expands the environment and the home folder, and nothing else, in one round trip', async () => {
      const argv = ['printf', '<%s>', '$A', 'x${A}y', '$NOPE', '$1', '$PPID', '~/a b', 'a~', '~nobody-at-all', '$(id)'];
      const report = await host.call('command', { argv }, { environment: { A: "it's *\n", HOME: '/my home' } });

      expect(report.roundTrips).to.equal(1);
      expect(report.result.stdout).to.equal(
        "<it's *\n><xit's *\ny><$NOPE><$1><$PPID></my home/a b><a~><~nobody-at-all><$(id)>",
      );
    });

    it('tells a program that cannot start from one that ends with the same code', async () => {
      const codeOf = async (args) => {
        const { rc, changed } = await resultOf('command', args);
        return [rc, changed];
      };

      expect(await codeOf({ cmd: 'no-such-program' })).to.deep.equal([2, false]);
      expect(await codeOf({ cmd: '/etc/passwd' })).to.deep.equal([13, false]);
      expect(await codeOf({ cmd: 'true', chdir: '/no/such/folder' })).to.deep.equal([null, false]);
      expect(await codeOf({ cmd: 'sh -c no-such-program' })).to.deep.equal([127, true]);
    });

    it('gives a signal as a negative code', async () => {
      expect(await resultOf('command', { cmd: "sh -c 'kill -9 $$'" })).to.include({ rc: -9, failed: true });
    });

    it('prints its times as Python does', async () => {
      const { start, delta } = await resultOf('command', { cmd: 'true' });

      expect(`${start} ${delta}`).to.match(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6} 0:00:\d\d\.\d{6}$/);
    });
  });

  describe('creates and removes', () => {
    const { folder } = new Project({ "it's a; b-1.txt": '', 'x y': '' });

    for (const [creates, runs] of [
      ["it's a; b-?.txt", false],
      ["it's*[0-9].txt", false],
      ['x[ ;$(]y', false],
      ['x[! ]y', true],
      ['$(touch made)*', true],
      ['[', true],
    ] as const) {
      it(`${creates} ${runs ? 'matches nothing' : 'matches'}`, async () => {
        const report = await host.call('shell', { cmd: 'true', chdir: folder, creates });

        expect(report.result).to.include({ changed: runs, failed: false });
        expect(existsSync(`${folder}/made`)).to.equal(false);
      });
    }

    it('cost one round trip when they hold the command back', async () => {
      expect(await host.call('command', { cmd: 'false', removes: '/no/such/file' })).to.include({ roundTrips: 1 });
    });

    it('are ignored by a fired subscriber', async () => {
      const result = await resultOf('command', { cmd: 'echo ran', creates: '/' }, { reapply: true });

      expect(result).to.include({ changed: true, stdout: 'ran' });
    });
  });

  it('shell returns when its command does, whatever that leaves running', async () => {
    const { stdout } = await resultOf('shell', { cmd: 'sleep 600 >/dev/null 2>&1 & echo $!' });

    expect(process.kill(Number(stdout))).to.equal(true);
  });

  it('raw keeps both streams whole, and uses the shell that is named', async () => {
    const args = { _raw_params: 'echo $0; echo e >&2; exit 3', executable: 'sh' };

    expect(await resultOf('raw', args)).to.include({ stdout: 'sh\n', stderr: 'e\n', rc: 3, failed: true });
  });

  describe('script', () => {
    const project = new Project({
      'files/my show.sh': '#!/bin/sh\nprintf "<%s>" "${0##*/}" "$@" "$PWD" "$(cat)"',
      'files/large.sh': `${'# padding\n'.repeat(20_000)}echo whole`,
    });
    const options = { folder: project.folder, variables: { ansible_remote_tmp: project.path('tmp') } };

    it('runs in one round trip, with arguments that the shell reads, and leaves no copy', async () => {
      const report = await host.call('script', { cmd: `"my show.sh" 'a b' $((1 + 1))`, chdir: '/' }, options);

      expect([report.result.stdout, report.roundTrips]).to.deep.equal(['<my show.sh><a b><2></><>', 1]);
      expect(readdirSync(project.path('tmp'))).to.deep.equal([]);
    });

    it('runs a large file without a #! line, where the configured folder cannot be made', async () => {
      const variables = { ansible_remote_tmp: '/dev/null/tmp' };

      expect((await resultOf('script', { cmd: 'large.sh' }, { ...options, variables })).stdout).to.equal('whole\n');
    });
  });
});
