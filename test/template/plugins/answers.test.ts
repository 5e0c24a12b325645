import { basename } from 'node:path';
import { expect } from 'chai';
import { UserError } from '../../../src/errors/user-error.js';
import { answerFiles, readAnswers, templateFor } from './answers.js';
import { rendererIn } from './templater.js';

describe('filters, tests and lookups give the answers recorded from ansible-core', () => {
  const render = rendererIn();
  const environment = { ...process.env };
  before(() => Object.assign(process.env, { TZ: 'UTC', ANSWERS_VARIABLE: 'a value' }));
  after(() => {
    delete process.env['TZ'];
    delete process.env['ANSWERS_VARIABLE'];
    Object.assign(process.env, environment);
  });

  function answerTo(expression: string) {
    try {
      return render(templateFor(expression));
    } catch (error) {
      if (error instanceof UserError) return 'error';
      throw error;
    }
  }

  for (const path of answerFiles()) {
    it(basename(path, '.txt'), () => {
      const recorded = readAnswers(path);
      expect(recorded).not.to.have.lengthOf(0);
      expect(recorded.map(({ expression }) => ({ expression, answer: answerTo(expression) }))).to.deep.equal(recorded);
    });
  }
});
