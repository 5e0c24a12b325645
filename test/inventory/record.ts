// Records what Ansible makes of each sample: npx tsx test/inventory/record.ts PATH/TO/ansible-playbook [NAME...]
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { sampleProject } from './sample-project.js';
import { SAMPLES, type Sample } from './samples.js';

const ANSWERS = new URL('answers.json', import.meta.url);
const OF_THE_RUN = '^(ansible_(?!port)|groups$|inventory_hostname|playbook_dir|omit)';

// Values are kept as Python prints them, which tells 1 from 1.0 and from '1'.
const PLAYBOOK = `
- hosts: localhost
  connection: local
  gather_facts: false
  tasks:
    - debug:
        msg: >-
          {% set hosts = {} %}{% for host in groups.all %}{% set own = {} %}
          {% for name in hostvars[host] if name is not match('${OF_THE_RUN}') %}
          {% set _ = own.update({name: [hostvars[host][name]] | string}) %}{% endfor %}
          {% set _ = hosts.update({host: own}) %}{% endfor %}
          ANSWER {{ {'groups': groups, 'hosts': hosts} | to_json | b64encode }}
`;

const [tool, ...names] = process.argv.slice(2);
const answers = existsSync(ANSWERS) ? JSON.parse(readFileSync(ANSWERS, 'utf8')) : {};
for (const name of names.length > 0 ? names : Object.keys(SAMPLES)) {
  try {
    answers[name] = record(SAMPLES[name]);
  } catch (error) {
    console.error(`${name}: ${error}`);
  }
  writeFileSync(ANSWERS, `${JSON.stringify(answers, null, 2)}\n`);
}

function record(sample: Sample) {
  const { project, sources } = sampleProject(sample);
  const run = (plays: string, ...flags: string[]) => {
    project.write({ 'site.yml': plays });
    const args = [...sources.flatMap((source) => ['-i', source]), ...flags, 'site.yml'];
    const env = { ...process.env, ...sample.env };
    return execFileSync(tool, args, { cwd: project.folder, env, stdio: ['ignore', 'pipe', 'pipe'], encoding: 'utf8' });
  };
  const [, encoded] = /ANSWER ([\w+/=]+)/.exec(run(PLAYBOOK));
  const answer = JSON.parse(Buffer.from(encoded, 'base64').toString().replaceAll(project.folder, '.'));
  return { ...answer, matches: sample.patterns && Object.fromEntries(match(sample.patterns, run)) };
}

/** One run for all the patterns; if one of them is refused, a run for each half. */
function match(patterns: string[], run: (plays: string) => string): [string, string[] | 'error'][] {
  const task = {
    debug: { msg: 'MATCH {{ ansible_play_name }} {{ ansible_play_hosts_all | join(" ") }}' },
    run_once: true,
  };
  const plays = patterns.map((hosts, index) => ({ name: `p${index}`, hosts, gather_facts: false, tasks: [task] }));
  try {
    const output = run(JSON.stringify(plays));
    return patterns.map((pattern, index) => [
      pattern,
      new RegExp(`MATCH p${index} (.*)"`).exec(output)?.[1].split(' ') ?? [],
    ]);
  } catch {
    if (patterns.length === 1) return [[patterns[0], 'error']];
    const half = patterns.length >> 1;
    return [...match(patterns.slice(0, half), run), ...match(patterns.slice(half), run)];
  }
}
