import { expect } from 'chai';
import { repr } from '../../src/values/print.js';
import { parseYaml } from '../../src/yaml/parse.js';
import { faultOf } from '../support/templater.js';

const parse = (text: string) => parseYaml({ path: 'f.yml', text: text.replaceAll('~', '\u00a0') });

describe('a no-break space in YAML', () => {
  it('is named where it would lose a key', () => {
    const texts = ['vars:\n  a:~1', 'a~: 1', 'vars:\n~~a: 1', 'vars: {a:~1}', '- name:~x', 'a:\n  -~x', 'a:~b: c'];
    for (const text of texts)
      expect(
        faultOf(() => parse(text)),
        text,
      ).to.include('no-break space (U+00A0)');
  });

  it('is text inside a value or in quotes', () => {
    expect(repr(parse('{msg: Erreur:~x, "a~": 10~km}'))).to.equal("{'msg': 'Erreur:\\xa0x', 'a\\xa0': '10\\xa0km'}");
  });
});
