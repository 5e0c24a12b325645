import { createHash, randomBytes } from 'node:crypto';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect } from 'chai';
import type { HostWriter, CommandResult } from '../../src/host/access.js';
import type { AccessOptions } from '../../src/host/host-access.js';
import { missingProgram } from '../../src/host/command-result.js';
import { sh } from '../../src/host/script.js';
import { eventually, rejection } from '../support/hosts.js';

const told = ({ code, stdout, stderr }: CommandResult) => [code, stdout.toString(), stderr.toString()];
const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));

/** What holds for every shell, over every link and as every user. `host` gives access to one and the same session. */
export function followsTheShellRules(host: (options?: AccessOptions) => HostWriter) {
  const text = async (script: ReturnType<typeof sh>) => (await host().query(script)).stdout.toString().trim();
  const isRunning = async (pid: string) => /\) [^Z]/.test(await text(sh`cat /proc/${pid}/stat`));
  let folder: string;
  before(async () => (folder = await text(sh`mktemp -d`)));
  after(() => host().run(['rm', '-rf', folder]));

  it('keeps the exit code and the two outputs apart, byte for byte', async () => {
    const script = sh`printf 'out\n\n'; printf err >&2; exit 3`;
    expect(told(await host().query(script))).to.deep.equal([3, 'out\n\n', 'err']);
    expect(told(await host().run(script))).to.deep.equal([3, 'out\n\n', 'err']);
    expect((await host().run(['cat'], { stdin: EVERY_BYTE })).stdout).to.deep.equal(EVERY_BYTE);
    expect((await host().query(sh`cat >&2`, { stdin: EVERY_BYTE })).stderr).to.deep.equal(EVERY_BYTE);
  });

  it('passes words, the environment and the folder as text', async () => {
    const word = `a'b"c $(exit 9) \`x\` \\ * ; ! é\n-`;
    const options = { cwd: folder, environment: { WORD: word } };
    const outcome = await host().run(['sh', '-c', 'printf "%s|%s|%s" "$1" "$WORD" "$PWD"', 'sh', word], options);
    expect(told(outcome)).to.deep.equal([0, `${word}|${word}|${folder}`, '']);
  });

  it('sends queries made together in one round trip', async () => {
    let roundTrips = 0;
    const access = host({ onRoundTrip: () => roundTrips++ });
    const outcomes = await Promise.all(['a', 'b', 'c'].map((word) => access.query(['echo', word])));
    expect([roundTrips, outcomes.map(({ stdout }) => stdout.toString())]).to.deep.equal([1, ['a\n', 'b\n', 'c\n']]);
  });

  it('runs a rider first and in the same round trip, and answers it while the command still runs', async () => {
    let [roundTrips, heard] = [0, ''];
    const input = new PassThrough();
    const resolve = ({ stdout }: CommandResult) => input.end((heard = stdout.toString()));
    const riders = () => [{ script: sh`echo rode | tee ${folder}/rider`, resolve, reject: input.destroy }];
    const access = host({ riders, onRoundTrip: () => roundTrips++ });
    const outcome = await access.run(['cat', `${folder}/rider`, '-'], { stdin: input });
    expect([roundTrips, heard, told(outcome)]).to.deep.equal([1, 'rode\n', [0, 'rode\nrode\n', '']]);
  });

  it('lets no command change, end or read from the shell', async () => {
    const before = await text(sh`echo $$ "$PWD" "$(umask)" "$LEFT"`);
    await host().query(sh`cd /usr; umask 777; export LEFT=1; set -e; exec >&-; exit 1`);
    expect((await host().query(sh`if (`)).code).to.not.equal(0);
    expect(told(await host().run(['cat']))).to.deep.equal([0, '', '']);
    expect(await text(sh`echo $$ "$PWD" "$(umask)" "$LEFT"`)).to.equal(before);
  });

  it('outlives a command that signals its own process group [needs setsid]', async () => {
    const before = await text(sh`echo $$`);
    await host().run(sh`trap 'kill 0' EXIT`);
    expect(await text(sh`echo $$`)).to.equal(before);
  });

  it('gives a command three descriptors, and every signal', async () => {
    const { stdout } = await host().run(['sh', '-c', 'ls /proc/$$/fd; grep SigIgn /proc/$$/status; :']);
    const [descriptors, ignored] = stdout.toString().split('SigIgn:');
    // High numbers are not the shell's, but inherited from whatever started the tests.
    expect(descriptors.match(/^\d\d?$/gm)).to.deep.equal(['0', '1', '2']);
    // bash itself ignores SIGQUIT, and so does BusyBox.
    expect(parseInt(ignored.trim().slice(-4), 16) & ~0b100).to.equal(0);
  });

  it('tells a signal from an exit code, and names a missing program', async () => {
    expect(await host().run(['sh', '-c', 'kill -9 $$'])).to.include({ code: 137, signal: 9 });
    expect(await host().run(['sh', '-c', 'exit 137'])).to.not.have.property('signal');
    // With a closed folder on the PATH, the system would say "Permission denied".
    const options = { environment: { PATH: '/usr/bin:/bin' } };
    expect(missingProgram(await host().run(['no-such-program'], options))).to.equal('no-such-program');
    expect(missingProgram(await host().query(['no-such-program'], options))).to.equal('no-such-program');
  });

  it('does not call a command successful if its watcher was killed', async () => {
    expect((await host().run(['sh', '-c', 'kill -9 $PPID'])).code).to.not.equal(0);
  });

  it('streams large content both ways, and survives a command that reads none of it', async () => {
    const content = randomBytes(9 * 1024 * 1024);
    const sum = (bytes: Buffer) => createHash('sha1').update(bytes).digest('hex');
    await host().run(sh`cat > ${folder}/large`, { stdin: Readable.from([content]), leavesNothing: true });
    const sink = new PassThrough();
    const received = buffer(sink);
    await host().query(['cat', `${folder}/large`], { stdout: sink });
    sink.end();
    expect(sum(await received)).to.equal(sum(content));
    expect(told(await host().run(sh`exit 4`, { stdin: content }))).to.deep.equal([4, '', '']);
    expect(await text(sh`echo next`)).to.equal('next');
  });

  it('does not let a command see the end of input that was cut short', async () => {
    async function* failing() {
      yield Buffer.alloc(9 * 1024 * 1024);
      await eventually(() => text(sh`[ -s ${folder}/part ] && echo written`));
      throw new Error('the source broke');
    }
    const script = sh`cat > ${folder}/part && mv ${folder}/part ${folder}/whole`;
    const error = await rejection(host().run(script, { stdin: Readable.from(failing()), leavesNothing: true }));
    expect([error.message, await text(sh`ls ${folder}/whole`)]).to.deep.equal(['the source broke', '']);
  });

  it('neither waits for a daemon nor hears it later, and leaves it running', async () => {
    const shell = await text(sh`echo $$`);
    const daemon = sh`trap '' PIPE; until [ -e ${folder}/speak ]; do sleep 0.05; done; echo late; echo late >&2; : > ${folder}/spoke`;
    expect(told(await host().run(sh`(${daemon}) & echo started`))).to.deep.equal([0, 'started\n', '']);
    const next = sh`: > ${folder}/speak; until [ -e ${folder}/spoke ]; do sleep 0.05; done; echo next`;
    expect(told(await host().query(next))).to.deep.equal([0, 'next\n', '']);
    expect(await isRunning(shell)).to.equal(true);
  });

  it('kills the whole process group on a timeout, and spares the daemon of an earlier command [needs setsid]', async () => {
    const earlier = (await host().run(sh`sleep 60 >/dev/null 2>&1 & echo $!`)).stdout.toString().trim();
    const timeout = new AbortController();
    let pids = '';
    const onOutput = (_: string, bytes: Buffer) => {
      if ((pids += bytes).includes('\n')) timeout.abort(new Error('timed out'));
    };
    const script = sh`trap '' TERM; orphan=$(sleep 60 >/dev/null & echo $!); sleep 60 & echo $$ $! $orphan; wait`;
    const error = await rejection(host({ signal: timeout.signal, onOutput }).run(script, { usersCommand: true }));
    expect(error.message).to.equal('timed out');
    for (const pid of pids.trim().split(' ')) await eventually(async () => !(await isRunning(pid)), 10);
    expect(await isRunning(earlier)).to.equal(true);
    await host().run(sh`kill ${earlier}`);
  });

  it('keeps a server for calls, starts it again after its death, and lets no other command notice it', async () => {
    const unpack = () => ({ script: sh`cat >"$conn3x_files/greeting"`, stdin: Buffer.from('hello') });
    const payload = { files: new Map([['greeting', Buffer.from('hello')]]), makeFolder: sh`mktemp -d`, unpack };
    const loop = 'while read -r line; do echo taken >&9; echo "$$ $(cat "$1") $line"; echo 3 >&9; done';
    const start = sh`exec sh -c ${loop} sh "$conn3x_files/greeting"`;
    const call = async (line: string) => {
      const { code, stdout } = await host().run(sh`echo no server`, { payload, server: { start, line } });
      const [pid, ...words] = stdout.toString().trim().split(' ');
      return { pid, said: [code, ...words] };
    };
    const [first, second] = [await call('one'), await call('two')];
    expect(await text(sh`exec sh -c 'ls /proc/$$/fd; :'`)).to.not.match(/^[3-9]$/m);
    const killing = [await host().run(sh`kill -9 ${first.pid}; sleep 0.1`), await host().query(['true'])];
    const third = await call('three');

    expect([second.pid, second.said, third.said]).to.deep.equal([
      first.pid,
      [3, 'hello', 'two'],
      [3, 'hello', 'three'],
    ]);
    expect(killing.map(told)).to.deep.equal([
      [0, '', ''],
      [0, '', ''],
    ]);
    await host().disconnect();
    await eventually(async () => !(await isRunning(third.pid)));
  });

  it('removes temporary paths when the shell ends', async () => {
    const path = `${folder}/it's temporary`;
    await host().run(['mkdir', path], { temporary: [path] });
    expect(await text(sh`ls -d ${path}`)).to.equal(path);
    await host().disconnect();
    await eventually(async () => (await text(sh`ls -d ${path}`)) === '');
  });
}
