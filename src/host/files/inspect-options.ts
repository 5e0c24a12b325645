export const CHECKSUM_ALGORITHMS = ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'] as const;
export type ChecksumAlgorithm = (typeof CHECKSUM_ALGORITHMS)[number];

export interface InspectOptions {
  /** Describes what a symbolic link leads to, rather than the link. */
  readonly follow?: boolean | undefined;
  /** Reads a regular file: whole, or only if it has at most this many bytes. */
  readonly content?: boolean | number | undefined;
  /** Sums a regular file whose content is not read. `true` is SHA-1. */
  readonly checksum?: boolean | ChecksumAlgorithm | undefined;
  /** If the path is a directory, looks at the entry of this name in it instead. */
  readonly orInside?: string | undefined;
  /** Reads the directory of a missing path, to tell it from a mount that does not answer. Its parents always get that. */
  readonly confirmAbsence?: boolean | undefined;
  /** The attributes that the caller will compare, so that what the comparison needs comes along. */
  readonly wanted?: WantedAttributes | undefined;
  /** If nothing is there, finds out how the owner and group of a new file would differ from the wanted ones. */
  readonly forecast?: boolean | undefined;
}

export interface WantedAttributes {
  readonly owner?: string | undefined;
  readonly group?: string | undefined;
  readonly attributes?: string | undefined;
  readonly seuser?: string | undefined;
  readonly serole?: string | undefined;
  readonly setype?: string | undefined;
  readonly selevel?: string | undefined;
}
