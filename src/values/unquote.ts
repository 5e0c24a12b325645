/** Takes off one pair of quotes, as Ansible does with a setting and with a `name=value` argument. */
export function unquote(text: string): string {
  return /^(["']).*(?<!\\)\1$/s.test(text) ? text.slice(1, -1) : text;
}
