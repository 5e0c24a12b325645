import { expect } from 'chai';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { loadSettings } from '../../src/config/settings.js';
import { JunitSuite, junitXml } from '../../src/report/junit.js';
import { runPlaybooks } from '../../src/run/run-playbooks.js';
import { Project } from '../support/project.js';

async function reportOf(tasks: string) {
  const project = new Project({ 'site.yml': `- hosts: h1\n  gather_facts: false\n  tasks:${tasks}` });
  const flags = { inventory: [project.path('inventory')] };
  const settings = loadSettings({ flags, env: { HOME: project.folder }, cwd: project.folder, warn: () => {} });
  const suite = new JunitSuite('converge');
  await runPlaybooks({ playbooks: [project.path('site.yml')], settings, onEvent: (event) => suite.report(event) });
  const xml = junitXml([suite]);
  expect(XMLValidator.validate(xml)).to.equal(true);
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    htmlEntities: true,
    isArray: (name) => name === 'testcase',
  });
  return { xml, suite: parser.parse(xml).testsuites.testsuite };
}

describe('the JUnit report', () => {
  it('keeps markup in a name as text, and spells out what XML cannot hold', async () => {
    const { xml, suite } = await reportOf(String.raw`
    - name: "a <b> & \"c\" ]]> \e[0m \x01 \uFFFF\nd"
      fail: {msg: "</failure> \b"}`);

    expect(suite.testcase[0].name).to.equal('[h1] a <b> & "c" ]]> \\u001b[0m \\u0001 \ufffd\nd');
    expect(suite.testcase[0].failure.message).to.equal('Task failed: Action failed: </failure> \\u0008');
    expect(xml).not.to.match(/[^\n -\ufffd]/);
  });

  it('fails only the task that stopped the host', async () => {
    const { suite } = await reportOf(`
    - {name: ignored, fail: , ignore_errors: true}
    - block: [{name: rescued, fail: }]
      rescue: [{name: skipped, debug: , when: false}]
    - {name: fatal, assert: {that: item == 1, fail_msg: 'not {{ item }}'}, loop: [1, 2]}`);

    expect(suite).to.include({ tests: '4', failures: '1', skipped: '1' });
    expect(suite.testcase[3]).to.include({ name: '[h1] fatal', line: '7' });
    expect(suite.testcase[3].failure.message).to.include('not 2');
  });

  it('holds nothing of a task under no_log', async () => {
    const { xml, suite } = await reportOf(`
    - {name: hidden, fail: {msg: 'hunter2 {{ item }}'}, loop: [swordfish], no_log: true}`);

    expect(suite.failures).to.equal('1');
    expect(xml)
      .to.include('no_log')
      .and.not.match(/hunter2|swordfish/);
  });
});
