import { expect } from 'chai';
import { UserError } from '../../src/errors/user-error.js';
import { sourceText, TemplateText } from '../../src/values/raw-value.js';
import { parseKeyValues } from '../../src/yaml/key-value.js';
import { fuzz } from '../support/fuzz.js';

const parse = (text, commandLine = false) =>
  Object.fromEntries([...parseKeyValues(text, { commandLine })].map(([key, value]) => [key, sourceText(value)]));

describe('key=value text', () => {
  it('splits at spaces outside quotes and Jinja', () => {
    expect(parse(`a=1 b="x y" c={{ z | default('p q') }} d=e=f g=`)).to.deep.equal({
      a: '1',
      b: 'x y',
      c: "{{ z | default('p q') }}",
      d: 'e=f',
      g: '',
    });
  });

  it('decodes escapes in values', () => {
    expect(parse(String.raw`a="x\ny" b=\u00e9 c=\d`)).to.deep.equal({ a: 'x\ny', b: 'é', c: '\\d' });
  });

  it('keeps a command as written, and takes only the arguments of the module from it', () => {
    expect(parse('FOO=1  printf "a\\n"\nls chdir=/tmp', true)).to.deep.equal({
      chdir: '/tmp',
      _raw_params: 'FOO=1  printf "a\\n"\nls',
    });
  });

  it('trusts its templates', () => {
    expect(parseKeyValues('a={{ b }}', { commandLine: false }).get('a')).to.be.instanceOf(TemplateText);
  });

  it('refuses an open quote or template', () => {
    expect(() => parse("echo it's")).to.throw(UserError, /quote \('\) is never closed/);
    expect(() => parse('a={{ b')).to.throw(UserError, /never closed/);
  });

  it('gives a value or our own error for any text', () => {
    const pieces = [...' \n="\'\\ab', '{{', '}}', '{%', '%}', '{#', '#}', '\\U00110000', '\\x', 'chdir='];
    fuzz(pieces, (text) => [parse(text), parse(text, true)]);
  });
});
