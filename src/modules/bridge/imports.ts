const IMPORT =
  /^[ \t]*(?:(?:try|else|except[^:\n]*):[ \t]*)?(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]*(\([^)]*\)|(?:\\\n|[^\n])*)/gm;

/**
 * The dotted names that Python source may import. `from a import b` gives both `a` and `a.b`, since only the files can
 * tell whether `b` is a module. Lines of examples are taken too, which costs at most a file that is not needed.
 */
export function importedNames(source: string, ownPackage: string): string[] {
  const code = source.replaceAll('\r\n', '\n').replace(/#.*/g, '');
  return Array.from(code.matchAll(IMPORT)).flatMap(([, from, list = '']) => {
    const names = list.split(',').flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);
    if (from === undefined) return names;
    const base = absolute(from, ownPackage);
    return [base, ...names.map((name) => `${base}.${name}`)];
  });
}

/** The files that Python source asks for with `EmbedManager.embed`, as modules may since ansible-core 2.21. */
export function embeddedFiles(source: string, ownPackage: string): { holder: string; file: string }[] {
  const calls = source.matchAll(/\.embed\(\s*(['"])([\w.]+)\1\s*,\s*(['"])(\w[\w.-]*)\3/g);
  return Array.from(calls, ([, , holder = '', , file = '']) => ({ holder: absolute(holder, ownPackage), file }));
}

function absolute(name: string, ownPackage: string): string {
  const rest = name.replace(/^\.+/, '');
  const dots = name.length - rest.length;
  if (dots === 0) return name;
  const parts = ownPackage.split('.');
  return [...parts.slice(0, Math.max(0, parts.length - dots + 1)), rest].filter((part) => part !== '').join('.');
}
