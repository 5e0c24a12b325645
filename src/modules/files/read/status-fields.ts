import type { FileStatus } from '../../../host/files/status.js';
import type { Fields } from '../../../values/value.js';

/** The keys that `stat` and `find` share. */
export function statusFields(path: string, status: FileStatus): Fields {
  const { type, mode } = status;
  const has = (bit: number): boolean => (mode & bit) !== 0;
  return {
    path,
    mode: mode.toString(8).padStart(4, '0'),
    isdir: type === 'directory',
    ischr: type === 'character',
    isblk: type === 'block',
    isreg: type === 'file',
    isfifo: type === 'fifo',
    islnk: type === 'link',
    issock: type === 'socket',
    uid: BigInt(status.uid),
    gid: BigInt(status.gid),
    size: BigInt(status.size),
    inode: status.inode,
    dev: status.device,
    nlink: BigInt(status.links),
    atime: status.accessed,
    mtime: status.modified,
    ctime: status.changed,
    wusr: has(0o200),
    rusr: has(0o400),
    xusr: has(0o100),
    wgrp: has(0o020),
    rgrp: has(0o040),
    xgrp: has(0o010),
    woth: has(0o002),
    roth: has(0o004),
    xoth: has(0o001),
    isuid: has(0o4000),
    isgid: has(0o2000),
    pw_name: status.owner,
    gr_name: status.group,
  };
}
