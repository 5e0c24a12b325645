import { expect } from 'chai';
import { UTF8 } from '../../src/values/encoding.js';
import { Project } from '../support/project.js';
import { faultOf, templaterOver } from '../support/templater.js';

describe('template files', () => {
  const { templater } = templaterOver('port: 80');

  it('are parsed again when they change during a run', () => {
    const project = new Project({ 'a.j2': 'old {{ port }}' });
    const before = templater.renderFile(project.path('a.j2'));
    project.write({ 'a.j2': 'new {{ port }}' });

    expect([before, templater.renderFile(project.path('a.j2'))]).to.deep.equal(['old 80', 'new 80']);
  });

  it('are parsed again for other delimiters', () => {
    const path = new Project({ 'a.j2': '{{ port }} <<port>>' }).path('a.j2');

    expect(templater.renderFile(path)).to.equal('80 <<port>>');
    expect(templater.renderFile(path, { variableStart: '<<', variableEnd: '>>' })).to.equal('{{ port }} 80');
  });

  it('keep bytes that are not UTF-8', () => {
    const path = new Project({ 'a.j2': Buffer.from('caf\xe9 {{ port }}\n', 'latin1') }).path('a.j2');

    expect(UTF8.encode(templater.renderFile(path)).toString('latin1')).to.equal('caf\xe9 80\n');
  });

  it('cannot include what lies above the search path', () => {
    const project = new Project({ 'templates/a.j2': "{% include '../outside' %}", outside: 'text' });

    expect(faultOf(() => templater.renderFile(project.path('templates/a.j2')))).to.include(
      'could not find the template',
    );
  });
});
