import { existsSync, readdirSync } from 'node:fs';
import { Project } from '../support/project.js';

export const CONFIGURE = {
  name: 'Configure',
  copy: { content: '{{ value | default(1) }}', dest: '{{ inventory_hostname }}.conf' },
  notify: 'restart',
};
export const BREAK = { name: 'Break', fail: null, when: "inventory_hostname in broken | default('')" };
export const RESTART = { name: 'restart', shell: 'echo {{ inventory_hostname | quote }} >> restarts' };

/** One play for h1, with its state folder in the project. */
export class Scenario extends Project {
  constructor(play: object, files: Record<string, unknown> = {}) {
    super(
      Object.fromEntries(
        Object.entries(files).map(([name, data]) => [name, typeof data === 'string' ? data : JSON.stringify(data)]),
      ),
    );
    this.setPlay(play);
  }

  setPlay(play: { vars?: object }) {
    const vars = { conn3x_state_dir: '{{ playbook_dir }}/state', ...play.vars };
    const whole = {
      name: 'Play',
      hosts: 'h1',
      gather_facts: false,
      tasks: [CONFIGURE, BREAK],
      handlers: [RESTART],
      ...play,
      vars,
    };
    this.write({ 'site.yml': JSON.stringify([whole], null, 1) });
  }

  play(...args: string[]) {
    return this.run(['-i', 'inventory', 'site.yml', ...args]);
  }

  /** The hosts that were restarted, in order. */
  get restarts() {
    return existsSync(this.path('restarts')) ? this.read('restarts').trimEnd().split('\n') : [];
  }

  get records() {
    return existsSync(this.path('state')) ? readdirSync(this.path('state')).map((name) => `state/${name}`) : [];
  }
}
