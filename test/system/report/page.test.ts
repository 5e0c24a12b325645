import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import { type Browser, chromium, type Page } from 'playwright-core';
import { htmlReport } from '../../../src/report/files/html/page.js';
import { MadeUpRun, numberedHosts } from '../../report/made-up-run.js';
import { Project } from '../../support/project.js';

const QUIET =
  '--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync';
const HOSTILE = `</script></title><img src="http://127.0.0.1:9/x" onerror="document.title='taken'"><!-- "' &amp;`;

const SITE = `
- name: ${JSON.stringify(HOSTILE)}
  hosts: all
  gather_facts: false
  vars: {hostile: ${JSON.stringify(HOSTILE)}}
  tasks:
    - {name: "{{ hostile }}", copy: {content: "{{ hostile }}\\n", dest: file}, notify: topic, diff: true}
    - meta: flush_handlers
    - {name: Break, fail: {msg: "{{ hostile }}"}}
  handlers: [{name: ${JSON.stringify(HOSTILE)}, listen: topic, debug: }]
`;

describe('the HTML report in a browser', () => {
  let browser: Browser;
  before(async () => {
    const executablePath = execFileSync('sh', ['-c', 'command -v chromium || true']).toString().trim();
    if (executablePath === '') throw new Error('The system tests need: chromium (Debian package chromium)');
    browser = await chromium.launch({ executablePath, args: QUIET.split(' ') });
  });
  after(() => browser?.close());

  /** `trouble` gets each error, and each request but that for the page. */
  async function open(path: string) {
    const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
    page.setDefaultTimeout(120_000);
    const trouble: string[] = [];
    const url = pathToFileURL(path).href;
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
    page.on('request', (request) => request.url() !== url && trouble.push(request.url()));
    await page.goto(url);
    return { page, trouble };
  }

  /** Where a row of the grid has the colour of this outcome, in the canvas's pixels. */
  const pixelsOf = (page: Page, task: string, outcome: string) =>
    page.evaluate(`(() => {
      const row = [...document.querySelectorAll('.task')].find((one) => one.firstChild.textContent === ${JSON.stringify(task)});
      const canvas = row.querySelector('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, 1);
      const wanted = getComputedStyle(document.documentElement).getPropertyValue('--${outcome}');
      const colourAt = (x) => '#' + [...data.slice(4 * x, 4 * x + 3)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
      return [...Array(canvas.width).keys()].filter((x) => colourAt(x) === wanted);
    })()`) as Promise<number[]>;

  it('shows hostile names and output as text, and asks for nothing', async () => {
    const inventory = JSON.stringify({ all: { hosts: { '<b>host': { ansible_connection: 'local' } } } });
    const project = new Project({ 'site.yml': SITE, 'hosts.json': inventory });
    expect((await project.run(['-i', 'hosts.json', 'site.yml', '--report', 'r.html'])).code).to.equal(2);
    const { page, trouble } = await open(project.path('r.html'));
    for (const part of [
      '.task .name',
      '#failures pre',
      '#changes h3',
      '#changes .added',
      '.box.plain b',
      '.box.ran b',
    ]) {
      expect(await page.locator(part).first().textContent(), part).to.include(HOSTILE);
    }
    expect(await page.locator('#names').textContent()).to.equal('<b>host');
    expect([await page.locator('img').count(), await page.locator('.graph path').count()]).to.deep.equal([0, 1]);
    expect([await page.title(), trouble]).to.deep.equal(['Failed: site.yml', []]);
  });

  it('shows one failure among 1,000 hosts and 300 tasks, in light and dark, and filters them', async () => {
    const run = new MadeUpRun(numberedHosts(1000));
    for (let task = 1; task <= 300; task++) {
      run.task(`Task ${task}`, (host) =>
        task === 150 && host === 'web0613' ? 'failed' : task % 25 === 3 ? `name ${host}\n` : 'ok',
      );
    }
    const project = new Project({ 'r.html': htmlReport(run.review()) });
    expect(project.read('r.html').length).to.be.below(600_000);
    const { page, trouble } = await open(project.path('r.html'));
    expect(await page.locator('*').count()).to.be.below(3000);
    const shown = () => page.locator('#shown').textContent();
    expect(await shown()).to.equal('13 of 300 tasks, 1000 of 1000 hosts');

    const failure = await pixelsOf(page, 'Task 150', 'failed');
    expect(failure).to.have.length(3);
    await page.emulateMedia({ colorScheme: 'dark' });
    while ((await pixelsOf(page, 'Task 150', 'failed')).length === 0) await page.waitForTimeout(50);
    expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).to.equal('rgb(15, 19, 24)');

    await page
      .locator('.task', { hasText: 'Task 150' })
      .locator('canvas')
      .click({ position: { x: failure[1], y: 5 } });
    expect([await page.inputValue('#filter'), await shown()]).to.deep.equal([
      'web0613',
      '13 of 300 tasks, 1 of 1000 hosts',
    ]);
    await page.fill('#filter', 'web0001');
    expect(await page.locator('#failures .card').isHidden()).to.equal(true);
    await page.fill('#filter', 'task 278');
    expect([await shown(), await page.locator('#changes .card:not([hidden])').count()]).to.deep.equal([
      '1 of 300 tasks, 1000 of 1000 hosts',
      1,
    ]);
    await page.fill('#filter', '');
    await page.uncheck('#hide-quiet');
    expect([await shown(), trouble]).to.deep.equal(['300 of 300 tasks, 1000 of 1000 hosts', []]);
  });
});
