import { posix } from 'node:path';
import { UserError } from '../../../errors/user-error.js';
import { type Script, sh } from '../../../host/script.js';
import { fromJson } from '../../../values/json.js';
import { toText } from '../../../values/print.js';
import { type Dict, isDict, type Value } from '../../../values/value.js';
import type { Collector } from '../collector.js';

export const local: Collector = {
  name: 'local',
  minimal: true,
  probe: ({ factPath }) => ({
    scripts: {
      local: sh`for fact in ${factPath}/*.fact; do
          [ -f "$fact" ] || continue
          printf '%s\0' "$fact"
          if [ -x "$fact" ]; then "$fact" </dev/null; else cat <"$fact"; fi
          printf '\0%s\0' $?
        done`,
    },
  }),

  facts(seen, warn) {
    const facts: Dict = new Map();
    for (const [, path = '', content = '', code] of seen.output('local').matchAll(/([^\0]+)\0(.*?)\0(\d+)\0/gs)) {
      const value = code === '0' ? (parseJson(content) ?? parseIni(content)) : undefined;
      const fault =
        code === '0'
          ? `error loading facts as JSON or ini - please check content: ${path}`
          : `Failure executing fact script (${path}), rc: ${code}`;
      if (value === undefined) warn(fault);
      facts.set(posix.basename(path, '.fact'), value ?? fault);
    }
    return { local: facts };
  },
};

export const facter = otherTool(
  'facter',
  sh`for facter in facter /opt/puppetlabs/bin/facter; do has $facter && { $facter --puppet --json || $facter --json; break; }; done`,
);

export const ohai = otherTool('ohai', sh`has ohai && ohai`);

/** The facts of another tool, where it is installed, each with the tool's name before its own. */
function otherTool(name: string, script: Script): Collector {
  return {
    name,
    probe: () => ({ scripts: { [name]: script } }),
    facts(seen) {
      const facts = seen.output(name) && parseJson(seen.output(name));
      if (!isDict(facts)) return {};
      return Object.fromEntries([...facts].map(([key, value]) => [`${name}_${toText(key)}`, value]));
    },
  };
}

function parseJson(text: string): Value | undefined {
  try {
    return fromJson(text);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** As Python's ConfigParser reads it: keys in lower case, indented lines continue a value, `DEFAULT` is inherited. */
function parseIni(text: string): Dict | undefined {
  const sections = new Map<string, Dict>();
  let section: Dict | undefined;
  const entries = text.replaceAll(/^\s*[#;].*\n?/gm, '').split(/\n(?![ \t]+\S)|(?<=^\[.*\]\s*)\n/m);
  for (const entry of entries.map((lines) => lines.trim()).filter(Boolean)) {
    const heading = /^\[(.+)\]/.exec(entry)?.[1];
    const [, key, value = ''] = /^([^=:\n]+?)\s*[=:]\s*(.*)$/s.exec(entry) ?? [];
    if (heading !== undefined) sections.set(heading, (section = new Map()));
    else if (key === undefined || section === undefined) return undefined;
    else section.set(key.toLowerCase(), value.replaceAll(/\s*\n\s*/g, '\n'));
  }
  const defaults = sections.get('DEFAULT') ?? [];
  sections.delete('DEFAULT');
  return new Map([...sections].map(([name, own]) => [name, new Map([...defaults, ...own])]));
}
