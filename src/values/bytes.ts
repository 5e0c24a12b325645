import { PyObject, type Operator, type Value } from './value.js';

const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export class Bytes extends PyObject {
  readonly typeName = 'bytes';

  constructor(readonly data: Buffer) {
    super();
  }

  repr(): string {
    const text = this.data.toString('latin1');
    const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
    const escaped = text.replace(
      /[^ -[\]-~]/g,
      (byte) => ESCAPES[byte] ?? `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`,
    );
    return `b${quote}${escaped.replaceAll(quote, `\\${quote}`)}${quote}`;
  }

  override items(): Value[] {
    return Array.from(this.data, (byte) => BigInt(byte));
  }

  override item(key: Value): Value | undefined {
    const byte = typeof key === 'bigint' ? this.data.at(Number(key)) : undefined;
    return byte === undefined ? undefined : BigInt(byte);
  }

  override equals(other: Value): boolean {
    return other instanceof Bytes && this.data.equals(other.data);
  }

  override compare(other: Value): number | undefined {
    return other instanceof Bytes ? this.data.compare(other.data) : undefined;
  }

  override operate(operator: Operator, other: Value): Value | undefined {
    return operator === '+' && other instanceof Bytes ? new Bytes(Buffer.concat([this.data, other.data])) : undefined;
  }
}
