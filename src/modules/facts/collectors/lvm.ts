import { type Script, sh } from '../../../host/script.js';
import { dict, type Dict, type Fields } from '../../../values/value.js';
import type { Observations, Probe } from '../probe.js';
import { STATUS_FILE, statusField } from './user.js';

const report = (program: string, columns: string): Script =>
  sh`! has ${program} || [ ! -O / ] || ${program} --noheadings --nosuffix --units g --separator , -o ${columns}`;

export const LVM_PROBE: Probe = {
  files: [STATUS_FILE],
  scripts: {
    hasLvm: sh`command -v vgs || :`,
    vgs: report('vgs', 'vg_name,vg_size,vg_free,lv_count,pv_count'),
    lvs: report('lvs', 'lv_name,lv_size,vg_name'),
    pvs: report('pvs', 'pv_name,pv_size,pv_free,vg_name'),
  },
};

export function lvmFacts(seen: Observations, warn: (text: string) => void): Fields {
  if (!seen.output('hasLvm') || statusField(seen, 'Uid')[0] !== '0') return { lvm: 'N/A' };
  const table = (program: string, keys: readonly string[]): Dict => {
    const rows = (seen.outputOrWarn(program, warn).match(/\S+/g) ?? []).map((row) => row.split(','));
    return new Map(
      rows.map(([name = '', ...cells]) => [name, dict(Object.fromEntries(keys.map((key, at) => [key, cells[at]])))]),
    );
  };
  return {
    lvm: {
      lvs: table('lvs', ['size_g', 'vg']),
      vgs: table('vgs', ['size_g', 'free_g', 'num_lvs', 'num_pvs']),
      pvs: table('pvs', ['size_g', 'free_g', 'vg']),
    },
  };
}
