import { sh, type Script } from './script.js';

/**
 * Prints one word that differs after every boot: the kernel's boot id, and the time at which process 1 started,
 * which is all that the restart of a container changes. A part that cannot be read is empty.
 */
export const BOOT_MARK: Script = sh`(
boot= init=
{ read -r boot </proc/sys/kernel/random/boot_id; read -r init </proc/1/stat; } 2>/dev/null || :
set -- \${init##*) }
printf '%s:%s\n' "$boot" "\${20-}"
)`;
