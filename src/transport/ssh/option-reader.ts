import { beyondUs, wordsOf, type Option } from './options.js';

/** Options that bear neither on where we connect, nor on whom we trust, nor on what a command sees. */
const INERT = new Set(
  `addkeystoagent compression connectionattempts controlmaster controlpath controlpersist enableescapecommandline
  escapechar exitonforwardfailure fingerprinthash forwardx11timeout forwardx11trusted gssapiauthentication
  ignoreunknown ipqos loglevel logverbose numberofpasswordprompts obscurekeystroketiming protocol requesttty
  streamlocalbindunlink syslogfacility tcpkeepalive updatehostkeys usekeychain useroaming visualhostkey
  xauthlocation`.split(/\s+/),
);

/** Options that the built-in client lacks, which do nothing when they are `no`. */
const INERT_WHEN_NO = new Set(
  `canonicalizehostname checkhostip forwardagent forwardx11 gssapidelegatecredentials gssapikeyexchange
  hostbasedauthentication nohostauthenticationforlocalhost permitlocalcommand tunnel verifyhostkeydns`.split(/\s+/),
);

/** The same for `none`. To these, `no` and `false` are the names of a host or a program. */
const INERT_WHEN_NONE = new Set(['pkcs11provider', 'proxycommand', 'proxyjump', 'remotecommand']);

/** A host's options by type. It notes which were read, so that none is passed over in silence. */
export class OptionReader {
  private readonly read = new Set<string>();

  constructor(private readonly options: readonly Option[]) {}

  /** The first value wins. */
  words(key: string): string[] | undefined {
    const [option] = this.named(key);
    return option && wordsOf(option);
  }

  /** For an option whose values add up. */
  everyWord(key: string): string[] {
    return this.named(key).flatMap(wordsOf);
  }

  word(key: string, form = /./): string | undefined {
    const [option] = this.named(key);
    if (option === undefined) return undefined;
    const [word = '', ...more] = wordsOf(option);
    if (more.length > 0 || !form.test(word)) throw beyondUs(option);
    return word;
  }

  flag(key: string): boolean | undefined {
    const word = this.word(key, /^(yes|no|true|false)$/i);
    return word === undefined ? undefined : /^(yes|true)$/i.test(word);
  }

  integer(key: string): number | undefined {
    const word = this.word(key, /^\d{1,6}$/);
    return word === undefined ? undefined : Number(word);
  }

  /** Throws for the first option that has an effect and was not read. */
  refuseTheRest(): void {
    for (const option of this.options) {
      if (this.read.has(option.key) || INERT.has(option.key)) continue;
      if (!isOff(option)) throw beyondUs(option);
      this.read.add(option.key);
    }
  }

  private named(key: string): Option[] {
    this.read.add(key);
    return this.options.filter((option) => option.key === key);
  }
}

function isOff({ key, text }: Option): boolean {
  return INERT_WHEN_NONE.has(key) ? text === 'none' : INERT_WHEN_NO.has(key) && /^(no|false)$/i.test(text);
}
