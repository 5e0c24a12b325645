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
          if [ -f "$fact" ]; then
            printf '%s\0' "$fact"
            if [ -x "$fact" ]; then kind=script; { said=$("$fact" </dev/null 2>&1 >&3); } 3>&1
            else kind=file; { said=$(cat "$fact" 2>&1 >&3); } 3>&1; fi
            printf '\0%s %s\0%s\0' $kind $? "$said"
          elif [ -h "$fact" ] && [ ! -e "$fact" ]; then printf '%s\0\0link 1\0\0' "$fact"; fi
        done`,
    },
  }),

  facts(seen, warn) {
    const facts: Dict = new Map();
    const entries = seen.output('local').matchAll(/([^\0]+)\0(.*?)\0(script|file|link) (\d+)\0([^\0]*)\0/gs);
    for (const [, path = '', content = '', kind = '', code = '', said = ''] of entries) {
      const value = code === '0' ? (parseJson(content) ?? parseIni(content)) : undefined;
      const reason = whyUnread(path, kind, code, said);
      if (value === undefined) warn(reason);
      facts.set(posix.basename(path, '.fact'), value === undefined ? reason : value);
    }
    return { local: facts };
  },
};

/** As in Ansible, a local fact that cannot be had is still a key, with the reason as its text. */
function whyUnread(path: string, kind: string, code: string, said: string): string {
  if (code === '0') return `error loading facts as JSON or ini - please check content: ${path}`;
  if (kind === 'link') return `Could not stat fact (${path}): [Errno 2] No such file or directory: '${path}'`;
  if (kind === 'file') return `Could not read fact (${path}): ${said}`;
  return `Failure executing fact script (${path}), rc: ${code}, err: ${said && `${said}\n`}`;
}

export const facter = otherTool(
  'facter',
  sh`for facter in facter /opt/puppetlabs/bin/facter; do has $facter && break; done
    ! has $facter || $facter --puppet --json || $facter --json`,
);

export const ohai = otherTool('ohai', sh`! has ohai || ohai`);

/** The facts of another tool, where it is installed, each with the tool's name before its own. */
function otherTool(name: string, script: Script): Collector {
  return {
    name,
    probe: () => ({ scripts: { [name]: script } }),
    facts(seen, warn) {
      const output = seen.outputOrWarn(name, warn);
      const facts = output && parseJson(output);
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
