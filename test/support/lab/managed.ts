import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { ModuleHost, type CallOptions, type CallReport } from '../module.js';
import { startContainer, type Container, type ContainerOptions } from './container.js';
import { PODMAN_ENV } from './programs.js';

/** A container that lasts for the suite in which it is made, and whose modules are called as root through podman. */
export class ManagedContainer {
  private container!: Container;
  private host!: ModuleHost;

  /** `setUp` is scripts to run first, as text or as files. */
  constructor(options: ContainerOptions, ...setUp: (string | URL)[]) {
    before(async () => {
      Object.assign(process.env, PODMAN_ENV);
      this.container = await startContainer(options);
      this.host = new ModuleHost({ ansible_connection: 'podman', ansible_host: this.container.name });
      for (const script of setUp) await this.exec(typeof script === 'string' ? script : readFileSync(script, 'utf8'));
    });
    after(async () => {
      await this.host?.close();
      await this.container?.remove();
    });
  }

  async exec(script: string): Promise<string> {
    return (await this.container.exec(script)).trim();
  }

  call(name: string, args: Record<string, unknown> = {}, options: CallOptions = {}): Promise<CallReport> {
    return this.host.call(name, args, options);
  }

  /** A call that must not fail. Gives its result. */
  async succeed(name: string, args: Record<string, unknown> = {}, options: CallOptions = {}) {
    const { result } = await this.call(name, args, options);
    expect(result.failed, result.msg).to.equal(false);
    return result;
  }

  /** A call that must fail. Gives its message. */
  async fail(name: string, args: Record<string, unknown> = {}, options: CallOptions = {}): Promise<string> {
    const { result } = await this.call(name, args, options);
    expect(result.failed, 'failed').to.equal(true);
    return result.msg;
  }

  /**
   * Calls a module in check mode, then for real, then again. The first must predict a change and leave the output of
   * `witness` as it was, the second must change, and the third must not. Gives that output as it ends up.
   */
  async converge(name: string, args: Record<string, unknown>, witness: string, options: CallOptions = {}) {
    const look = () => this.exec(`{ ${witness}; } 2>/dev/null || true`);
    const before = await look();
    expect((await this.succeed(name, args, { ...options, checkMode: true })).changed, 'check mode').to.equal(true);
    expect(await look(), 'the host after check mode').to.equal(before);
    expect((await this.succeed(name, args, options)).changed, 'first run').to.equal(true);
    expect((await this.succeed(name, args, options)).changed, 'second run').to.equal(false);
    return look();
  }
}
