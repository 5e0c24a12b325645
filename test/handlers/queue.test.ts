import { expect } from 'chai';
import { HandlerQueue } from '../../src/handlers/queue.js';
import type { HandlerTable } from '../../src/handlers/table.js';
import { handlerOf, tableOf } from './tables.js';

function notified(...names: string[]) {
  const queue = new HandlerQueue<string>();
  for (const name of names) queue.notify({ name, cause: `because of ${name}` });
  return queue;
}

function runByFlush(queue: HandlerQueue<string>, table: HandlerTable) {
  queue.deliver(table);
  const due = table.inRunOrder().filter((handler) => queue.isDue(handler));
  for (const handler of due) {
    queue.begin(handler);
    queue.finish(handler);
  }
  return due;
}

const titles = (handlers: readonly { title: string }[]) => handlers.map(({ title }) => title);

describe('the handler queue', () => {
  it('runs handlers once each, in definition order, whatever order notified them', () => {
    const table = tableOf({ name: 'migrate' }, { name: 'restart', listen: ['app changed'] });

    expect(titles(runByFlush(notified('app changed', 'migrate', 'restart'), table))).to.deep.equal([
      'migrate',
      'restart',
    ]);
  });

  it('gives a notification to a handler of that name that came after it', () => {
    const table = tableOf({ name: 'restart' });
    const queue = notified('restart');
    const later = handlerOf({ name: 'restart' });
    table.add([later]);

    expect(runByFlush(queue, table)).to.have.members([later]);
  });

  it('holds a handler that began and did not finish, with those behind it', () => {
    const table = tableOf({ name: 'check' }, { name: 'restart' });
    const queue = notified('check', 'restart');
    queue.deliver(table);
    queue.begin(table.handlers[0]);

    expect(queue.leftovers(table).map(({ handler, causes, begun }) => [handler.title, causes, begun])).to.deep.equal([
      ['check', ['because of check'], true],
      ['restart', ['because of restart'], false],
    ]);
  });
});

describe('the order of a flush', () => {
  it('moves only the handler that waits', () => {
    const table = tableOf({ name: 'a', after: ['c'] }, { name: 'b' }, { name: 'c' }, { name: 'd' });

    expect(titles(table.inRunOrder())).to.deep.equal(['b', 'c', 'a', 'd']);
  });

  it('lets a listener wait for the other listeners of its topic', () => {
    const table = tableOf({ name: 'a', listen: ['t'], after: ['t'] }, { name: 'b', listen: ['t'] });

    expect(titles(table.inRunOrder())).to.deep.equal(['b', 'a']);
  });

  it('spells out a cycle, without the handlers that merely wait for it', () => {
    const table = tableOf({ name: 'x', after: ['a'] }, { name: 'a', after: ['b'] }, { name: 'b', after: ['a'] });

    expect(() => table.inRunOrder()).to.throw('"after" forms a cycle: a -> b -> a');
  });
});
