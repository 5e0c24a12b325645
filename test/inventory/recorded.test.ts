import { expect } from 'chai';
import { UserError } from '../../src/errors/user-error.js';
import { repr } from '../../src/values/print.js';
import { TemplateText } from '../../src/values/raw-value.js';
import answers from './answers.json' with { type: 'json' };
import { load } from './load.js';
import { SAMPLES } from './samples.js';

/** The templates in the samples, with their values. That they are found here shows that they were trusted. */
const RENDERED = { '{{ 1 + 1 }}': 2n, '{{ n }}': 1n };

function rendered(raw) {
  if (raw instanceof TemplateText) return RENDERED[raw.source];
  return Array.isArray(raw) ? raw.map(rendered) : raw;
}

function matchOf(inventory, pattern) {
  try {
    return inventory.match(pattern);
  } catch (error) {
    if (error instanceof UserError) return 'error';
    throw error;
  }
}

describe('an inventory means what it means to Ansible', () => {
  for (const [name, sample] of Object.entries(SAMPLES)) {
    it(name, () => {
      const { inventory, project, variablesOf, variable } = load(sample);
      const printedVariables = (host) => {
        const own = Array.from(variablesOf(host).names(), (key) => [key, variable(host, key)]);
        const all = [...own, ['group_names', inventory.groupNamesOf(host)]];
        return Object.fromEntries(
          all.map(([key, raw]) => [key, repr([rendered(raw)]).replaceAll(project.folder, '.')]),
        );
      };

      expect({
        groups: Object.fromEntries(inventory.groups()),
        hosts: Object.fromEntries(inventory.hostNames().map((host) => [host, printedVariables(host)])),
        ...(sample.patterns && {
          matches: Object.fromEntries(sample.patterns.map((pattern) => [pattern, matchOf(inventory, pattern)])),
        }),
      }).to.deep.equal(answers[name]);
    });
  }
});
