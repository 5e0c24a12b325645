import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporaryFolder } from './project.js';
import { Relay } from './relay.js';

const SSHD = '/usr/sbin/sshd';

export interface SshdOptions {
  /** Lines of `sshd_config`. They win over the usual ones. */
  config?: string[];
  hostKeyTypes?: string[];
  address?: string;
}

/** Makes a key pair, and gives the public half. */
export function makeKey(path: string, { type = 'ed25519', passphrase = '' } = {}) {
  const size = type === 'rsa' ? ['-b', '2048'] : [];
  execFileSync('ssh-keygen', ['-q', '-t', type, ...size, '-a', '1', '-N', passphrase, '-C', '', '-f', path]);
  return readFileSync(`${path}.pub`, 'utf8').trim();
}

/** A real OpenSSH server on loopback, with its own configuration and keys. It lets in the user who runs the tests. */
export class Sshd {
  readonly folder = temporaryFolder();
  readonly user = userInfo().username;
  readonly keyFile = this.path('key');
  /** Trusts this server, and each relay made by `relay`. */
  readonly knownHostsFile = this.path('known_hosts');
  /** `$HOME` of the logins. */
  readonly home = this.path('home');
  hostKeys: string[] = [];
  address = '127.0.0.1';
  port = 0;
  private child: ChildProcess | undefined;
  private readonly relays: Relay[] = [];

  static async start({ config = [], hostKeyTypes = ['ed25519'], address = '127.0.0.1' }: SshdOptions = {}) {
    if (!existsSync(SSHD)) throw new Error('The system tests need: sshd (Debian package openssh-server)');
    if (process.getuid?.() === 0) mkdirSync('/run/sshd', { recursive: true });
    const sshd = new Sshd();
    mkdirSync(sshd.home);
    sshd.address = address;
    sshd.port = await freePort(address);
    sshd.hostKeys = hostKeyTypes.map((type) => makeKey(sshd.path(`host_${type}`), { type }));
    sshd.authorize(makeKey(sshd.keyFile));
    sshd.trustAt(sshd.port);
    const lines = [
      ...config,
      ...hostKeyTypes.map((type) => `HostKey ${sshd.path(`host_${type}`)}`),
      `Port ${sshd.port}`,
      `ListenAddress ${address}`,
      `AuthorizedKeysFile ${sshd.path('authorized_keys')}`,
      `PidFile ${sshd.path('pid')}`,
      `SetEnv HOME=${sshd.home}`,
      'StrictModes no',
      'UsePAM no',
      'PasswordAuthentication no',
      'KbdInteractiveAuthentication no',
      // Unlike the others, this option keeps its last value.
      config.find((line) => line.startsWith('MaxStartups')) ?? 'MaxStartups 200',
      'LogLevel VERBOSE',
    ];
    writeFileSync(sshd.path('sshd_config'), `${lines.join('\n')}\n`);
    await sshd.listen();
    return sshd;
  }

  path(name: string) {
    return join(this.folder, name);
  }

  authorize(line: string) {
    writeFileSync(this.path('authorized_keys'), `${line}\n`, { flag: 'a' });
  }

  log() {
    return existsSync(this.path('log')) ? readFileSync(this.path('log'), 'utf8') : '';
  }

  logins() {
    return this.log().match(/^Accepted \S+ for /gm)?.length ?? 0;
  }

  /** A host's connection variables. `sshArguments` come before those that keep the tester's own files out. */
  variables({ port = this.port, sshArguments = '' } = {}): Record<string, string> {
    return {
      ansible_host: this.address,
      ansible_port: String(port),
      ansible_user: this.user,
      ansible_ssh_private_key_file: this.keyFile,
      ansible_ssh_common_args: `-F none ${sshArguments} -o UserKnownHostsFile=${this.knownHostsFile}`,
    };
  }

  /** A line of an INI inventory. Give a relay's port to go through it. */
  inventoryLine(hostName: string, options: { port?: number; sshArguments?: string } = {}) {
    const pairs = Object.entries(this.variables(options)).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
    return [hostName, ...pairs].join(' ');
  }

  /** A link to this server that can be cut, delayed or silenced. It stops with the server. */
  async relay() {
    const relay = await Relay.start(this.address, this.port);
    this.relays.push(relay);
    this.trustAt(relay.port);
    return relay;
  }

  /** Starts the listener, again after `stopListening`. */
  async listen() {
    const started = () => this.log().match(/Server listening/g)?.length ?? 0;
    const before = started();
    const child = spawn(SSHD, ['-D', '-f', this.path('sshd_config'), '-E', this.path('log')], { stdio: 'ignore' });
    const kill = () => child.kill();
    process.once('exit', kill);
    child.once('exit', () => process.off('exit', kill));
    this.child = child;
    while (started() === before) {
      if (child.exitCode !== null) throw new Error(`sshd did not start:\n${this.log()}`);
      await sleep(5);
    }
  }

  /** Logins that are open live on, as they do when a service manager restarts sshd. */
  async stopListening() {
    if (this.child?.kill()) await once(this.child, 'exit');
  }

  async stop() {
    for (const relay of this.relays) relay.stop();
    await this.stopListening();
  }

  private trustAt(port: number) {
    const lines = this.hostKeys.map((key) => `[${this.address}]:${port} ${key}\n`);
    writeFileSync(this.knownHostsFile, lines.join(''), { flag: 'a' });
  }
}

export async function freePort(address = '127.0.0.1') {
  const server = createServer().listen(0, address);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
