import { expect } from 'chai';
import { type Container, PODMAN_ENV, startContainer } from '../../support/lab/index.js';
import { Project } from '../../support/project.js';

const SITE = `
- hosts: node
  gather_facts: false
  tasks:
    - command: printf <%s> $HOME ~/a $NOPE creates=/etc/pass?x
      register: words
    - {command: "false creates=/etc/pas[a-z]*"}
    - {command: no-such-program, register: absent, failed_when: absent.rc != 2}
    - {script: show.sh 'a b', register: shown}
    - {shell: cat; exit 3, args: {stdin: fed}, async: 60, poll: 1, register: job, failed_when: job.rc != 3}
    - {command: sleep 777, async: 1, poll: 1, register: slow, ignore_errors: true}
    - shell: for n in 1 2 3 4 5 6 7 8 9; do grep -qs '^sleep.77[7]' /proc/[0-9]*/cmdline || exit 0; sleep 1; done; exit 1
    - {echoes: {a: 1}, register: echoed}
    - {wait_for: {port: 22, timeout: 60}}
    - {wait_for: {port: 23, state: stopped, timeout: 60}}
    - {wait_for: {port: 22, search_regex: '^SSH-(2)', timeout: 60}, register: greeting}
    - {wait_for: {port: 23, timeout: 0}, register: closed, ignore_errors: true}
    - assert:
        that:
          - words.stdout == '</root></root/a><$NOPE>'
          - shown.stdout == '<a b>'
          - job.stdout == 'fed'
          - slow.msg is search('did not complete')
          - echoed.a == 1
          - greeting.match_groups == ['2']
          - closed is failed
`;

const SET_UPS = {
  'bash as sh': 'ln -sf bash /bin/sh',
  'BusyBox alone': `
    mkdir /applets
    busybox --install -s /applets
    cp -P --remove-destination /applets/* /usr/local/bin/
    ln -sf busybox /bin/sh
    rm /bin/bash`,
};

describe('commands, jobs and waiting on a host without Python', () => {
  let host: Container;
  afterEach(() => host?.remove());

  for (const [name, setUp] of Object.entries(SET_UPS)) {
    it(`work with ${name}`, async () => {
      host = await startContainer({ init: ['sleep', 'infinity'] });
      await host.exec(`mkdir -p /run/sshd; /usr/sbin/sshd; ${setUp}`);
      const project = new Project({
        inventory: host.inventoryLine('node'),
        'site.yml': SITE,
        'files/show.sh': 'printf "<%s>" "$@"',
        'library/echoes': '#!/bin/sh\n# WANT_JSON\ncat "$1"',
      });

      const { code, stdout, stderr } = await project.run(undefined, { env: PODMAN_ENV });

      expect(code, stdout + stderr).to.equal(0);
    });
  }
});
