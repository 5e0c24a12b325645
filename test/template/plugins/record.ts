// Asks ansible-playbook for the answers to the expressions in the given files, by default all in fixtures/answers.
// Usage: npx tsx test/template/plugins/record.ts PATH/TO/ansible-playbook [FILE...]
// It needs passlib, netaddr and jmespath, and the collections of ansible 13.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { answerFiles, FIXTURES, readAnswers, templateFor, writeAnswers } from './answers.js';

const [reference = 'ansible-playbook', ...named] = process.argv.slice(2);

for (const path of named.length > 0 ? named : answerFiles()) {
  const expressions = readAnswers(path).map(({ expression }) => expression);
  const results = ask(expressions);
  writeAnswers(
    path,
    expressions.map((expression, at) => ({
      expression,
      answer: results[at]?.failed ? 'error' : (results[at]?.msg ?? ''),
    })),
  );
}

function ask(expressions: readonly string[]): { failed?: boolean; msg?: string }[] {
  const folder = mkdtempSync(join(tmpdir(), 'answers-'));
  try {
    cpSync(FIXTURES, folder, { recursive: true, verbatimSymlinks: true });
    writeFileSync(join(folder, 'site.yml'), JSON.stringify([playFor(expressions)]));
    const env = { ...process.env, TZ: 'UTC', ANSWERS_VARIABLE: 'a value' };
    execFileSync(
      reference,
      ['-i', 'localhost,', '-c', 'local', '-e', 'ansible_python_interpreter={{ansible_playbook_python}}', 'site.yml'],
      { cwd: folder, env, stdio: ['ignore', 'inherit', 'inherit'] },
    );
    return JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function playFor(expressions: readonly string[]) {
  const ask = { debug: { msg: '{{ questions[item] }}' }, loop: expressions.map((_, at) => at) };
  const keep = {
    copy: {
      dest: 'results.json',
      content:
        "{{ asked.results | map('dict2items') | map('selectattr', 'key', 'in', ['failed', 'msg']) | map('items2dict') | to_json }}",
    },
  };
  return {
    hosts: 'localhost',
    gather_facts: false,
    vars_files: ['variables.yml'],
    vars: { questions: expressions.map(templateFor) },
    tasks: [{ ...ask, register: 'asked', ignore_errors: true }, keep],
  };
}
