/** Bounds on input, set well above real use. `docs/limits.md` states them. */
export const LIMITS = {
  /** Bytes in one playbook, vars file, inventory or template. */
  fileBytes: 32 * 1024 * 1024,
  /** Depth of nested YAML, JSON or Jinja. */
  nesting: 200,
  /** Values in one YAML file once its aliases are expanded. */
  expandedValues: 2_000_000,
  /** Characters in one line of an INI inventory. */
  iniLine: 1024 * 1024,
  /** Hosts in the inventory. */
  hosts: 250_000,
  /** Depth of includes, imports and roles inside one another. */
  includeDepth: 200,
  /** Depth of variables, macros and templates that refer to one another. */
  templateDepth: 150,
  /** Names, values and operators in one template. */
  templateTokens: 1_000_000,
  /** Operators, filters or `elif` branches in a row. */
  templateChain: 500,
  /** Turns of loops, calls of macros and renderings of variables that one template causes. */
  templateSteps: 3_000_000,
  /** Seconds that one template, edit or regular expression computes. Waiting for a lookup does not count. */
  computeSeconds: 60,
  /** Items in one `range` or sequence. */
  rangeItems: 1_000_000,
  /** Items and keys, at all depths, of one value that is printed, compared, merged or flattened. */
  valueParts: 5_000_000,
  /** Characters in one text that a template makes. */
  textLength: 128 * 1024 * 1024,
  /** Digits in one integer that a template computes. */
  integerDigits: 100_000,
  /** Bytes that one command may print on one stream. */
  outputBytes: 128 * 1024 * 1024,
} as const;
