import { expect } from 'chai';
import fc from 'fast-check';
import { FrameReader, Marker } from '../../src/host/shell/frames.js';

const { bytes: marker } = new Marker();
const SEEDED = { seed: 1, numRuns: 1000 };

/** Feeds a stream in chunks of these sizes, and gives what was heard, with notices in brackets. */
function read(stream: Buffer, sizes: number[]) {
  let heard = '';
  const reader = new FrameReader(marker, {
    data: (bytes) => (heard += bytes.toString('hex')),
    notice: (text) => (heard += `[${text}]`),
  });
  for (let at = 0, turn = 0; at < stream.length; turn++)
    reader.push(stream.subarray(at, (at += sizes[turn % sizes.length])));
  return heard;
}

const sizes = fc.array(fc.integer({ min: 1, max: 80 }), { minLength: 1 });
const nearMiss = fc
  .nat(marker.length - 1)
  .map((length) => Buffer.concat([marker.subarray(0, length), Buffer.from('!')]));
const markerStart = fc.nat(marker.length - 1).map((length) => marker.subarray(0, length));
const noise = fc.uint8Array().map((bytes) => Buffer.from(bytes));

describe('frames', () => {
  it('give back the data and the notices in order, however the stream is cut', () => {
    const frame = fc.tuple(fc.array(fc.oneof(noise, nearMiss)), markerStart, fc.stringMatching(/^[a-z0-9 ]{0,20}$/));
    const property = fc.property(fc.array(frame), sizes, (parts, cuts) => {
      const frames = parts.map(([pieces, tail, notice]) => ({ data: Buffer.concat([...pieces, tail]), notice }));
      const stream = Buffer.concat(frames.flatMap(({ data, notice }) => [data, marker, Buffer.from(`${notice}\n`)]));
      expect(read(stream, cuts)).to.equal(
        frames.map(({ data, notice }) => `${data.toString('hex')}[${notice}]`).join(''),
      );
    });
    fc.assert(property, SEEDED);
  });

  it('read any bytes the same way in one chunk as in many', () => {
    const long = fc.nat(300).map((length) => Buffer.alloc(length, 'x'));
    const piece = fc.oneof(noise, markerStart, long, fc.constant(marker), fc.constant(Buffer.from('\n')));
    const property = fc.property(fc.array(piece), sizes, (pieces, cuts) => {
      const stream = Buffer.concat([...pieces, Buffer.from('\n')]);
      expect(read(stream, cuts)).to.equal(read(stream, [stream.length]));
    });
    fc.assert(property, SEEDED);
  });
});
