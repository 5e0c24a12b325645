import { readIni } from '../../src/inventory/formats/ini.js';
import { Graph } from '../../src/inventory/graph.js';
import { fuzz } from '../support/fuzz.js';
import { load } from './load.js';

const LITERAL = [...'[](){},:\'"\\#-+. ', '1', '0x', '1e', '_', 'True', "'''", '\\x', '\\U', 'r', '{{'];

describe('any text gives a value or our own error', () => {
  const { context, inventory } = load({ files: { hosts: '[web]\nw[1:3]\n[db]\nd1\n[empty]\n' } });
  const read = (text) => {
    const graph = new Graph(context);
    readIni({ path: 'hosts', text }, graph);
    graph.settle();
  };

  it('as an INI inventory', () => {
    const sections = ['\n[a]\n', '\n[a:children]\n', '\n[b:children]\n', '\n[all:vars]\n', '\n[all:children]\n'];
    fuzz([...sections, ...LITERAL, ...'\n\r\t=ab9;', ' x=', 'all', '[1:3]', 'ansible_group_priority='], read);
  });

  it('as a value in one', () => {
    fuzz([...LITERAL, '\n'], (text) => read(`[all:vars]\nx=${text}`));
  });

  it('as a host pattern', () => {
    fuzz([...':,&!~*?[]-^()\\|+. 019', 'web', 'all', 'empty', 'w1', '[0:', '[9]', '::1', '(?'], (text) =>
      inventory.match(text),
    );
  });
});
