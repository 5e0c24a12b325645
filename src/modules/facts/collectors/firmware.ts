import type { Fields } from '../../../values/value.js';
import type { Observations, Probe } from '../probe.js';

export const DMI_FOLDER = '/sys/devices/virtual/dmi/id';

const SAME_NAMES = [
  'bios_date',
  'bios_vendor',
  'bios_version',
  'board_asset_tag',
  'board_name',
  'board_serial',
  'board_vendor',
  'board_version',
  'chassis_asset_tag',
  'chassis_serial',
  'chassis_vendor',
  'chassis_version',
  'product_name',
  'product_serial',
  'product_uuid',
  'product_version',
];

/** SMBIOS's chassis types, by number. */
const FORM_FACTORS = `Unknown,Other,Unknown,Desktop,Low Profile Desktop,Pizza Box,Mini Tower,Tower,Portable,Laptop
Notebook,Hand Held,Docking Station,All In One,Sub Notebook,Space-saving,Lunch Box,Main Server Chassis
Expansion Chassis,Sub Chassis,Bus Expansion Chassis,Peripheral Chassis,RAID Chassis,Rack Mount Chassis
Sealed-case PC,Multi-system,CompactPCI,AdvancedTCA,Blade,Blade Enclosure,Tablet,Convertible,Detachable
IoT Gateway,Embedded PC,Mini PC,Stick PC`;

export const FIRMWARE_PROBE: Probe = {
  files: [...SAME_NAMES, 'sys_vendor', 'chassis_type'].map((name) => `${DMI_FOLDER}/${name}`),
};

export function firmwareFacts(seen: Observations): Fields {
  const field = (name: string): string => seen.text(`${DMI_FOLDER}/${name}`) ?? 'NA';
  const chassis = field('chassis_type');
  return {
    ...Object.fromEntries(SAME_NAMES.map((name) => [name, field(name)])),
    form_factor: chassis === 'NA' ? chassis : (FORM_FACTORS.split(/[,\n]/)[Number(chassis)] ?? `unknown (${chassis})`),
    system_vendor: field('sys_vendor'),
  };
}
