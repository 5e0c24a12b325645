import { sh } from '../../../host/script.js';
import type { Collector } from '../collector.js';
import type { Observations } from '../probe.js';
import { assignments, colonPairs } from '../text.js';
import { OS_RELEASE_FILES, osRelease } from './distribution.js';

const FROM_OS_RELEASE = 'os-release';

// Debian's shell version of lsb_release starts ten processes to repeat what os-release says.
const LSB_RELEASE = sh`if [ -e /etc/debian_version ] && read -r line </usr/bin/lsb_release && [ "$line" = '#!/bin/sh' ]
  then echo ${FROM_OS_RELEASE}; elif has lsb_release; then lsb_release -a; fi`;

type Lsb = Record<'id' | 'description' | 'release' | 'codename', string | undefined>;

export const lsb: Collector = {
  name: 'lsb',
  minimal: true,
  probe: () => ({ files: ['/etc/lsb-release', ...OS_RELEASE_FILES], scripts: { lsb_release: LSB_RELEASE } }),

  facts(seen, warn) {
    const output = seen.outputOrWarn('lsb_release', warn);
    const found = output === FROM_OS_RELEASE ? fromOsRelease(seen) : output ? fromProgram(output) : fromFile(seen);
    return { lsb: { ...found, major_release: found.release?.split('.')[0] } };
  },
};

function fromOsRelease(seen: Observations): Lsb {
  const variables = osRelease(seen);
  const field = (name: string): string => variables.get(name) || 'n/a';
  const id = field('ID');
  return {
    id: field('NAME').toLowerCase() === id.toLowerCase() ? field('NAME') : id.charAt(0).toUpperCase() + id.slice(1),
    description: field('PRETTY_NAME'),
    release: field('VERSION_ID'),
    codename: field('VERSION_CODENAME'),
  };
}

function fromProgram(output: string): Lsb {
  const fields = new Map(colonPairs(output).map(([key, value]) => [key, value.replaceAll(/^"|"$/g, '')]));
  return {
    id: fields.get('Distributor ID'),
    description: fields.get('Description'),
    release: fields.get('Release'),
    codename: fields.get('Codename'),
  };
}

function fromFile(seen: Observations): Lsb {
  const variables = assignments(seen.text('/etc/lsb-release'));
  return {
    id: variables.get('DISTRIB_ID'),
    description: variables.get('DISTRIB_DESCRIPTION'),
    release: variables.get('DISTRIB_RELEASE'),
    codename: variables.get('DISTRIB_CODENAME'),
  };
}
