import { readFileSync } from 'node:fs';
import { createRequire, SourceMap } from 'node:module';

const PLACE_IN_BUNDLE = /(?<=\(|at )\/[^\n]*\/commands\.bundle\.js:(\d+):(\d+)/g;
// The bundle's `import.meta.url` is the package's own file.
const MAP = './dist/cli/commands.bundle.js.map';

/** The commands are bundled with short names, which start sooner. This gives a stack trace its places in the source. */
export function traceInSource(trace: string): string {
  let map: SourceMap | undefined;
  return trace.replace(PLACE_IN_BUNDLE, (place, line: string, column: string) => {
    map ??= new SourceMap(JSON.parse(readFileSync(createRequire(import.meta.url).resolve(MAP), 'utf8')));
    const origin = map.findOrigin(Number(line), Number(column));
    return 'fileName' in origin ? `${origin.fileName.replace(/^(\.\.\/)+/, '')}:${origin.lineNumber}` : place;
  });
}
