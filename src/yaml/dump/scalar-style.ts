import type { ScalarNode } from './represent.js';
import type { ScalarStyle } from './style.js';

export const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;
/** To libyaml that includes the tab, and everything past U+FFFF. */
const UNPRINTABLE = /[^\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const SPACE_BEFORE_BREAK = / [\n\u2028\u2029]/;
const SPACE_AFTER_BREAK = /[\n\u2028\u2029] /;
const NOT_PLAIN = /^(?:---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[-?](?: |$))|:(?: |$)| #| $/;
const NOT_PLAIN_IN_FLOW = /[,?[\]{}:]/;

export interface ScalarPlace {
  readonly inFlow: boolean;
  readonly isSimpleKey: boolean;
}

/** The style that the node asks for, or the next one that can hold its text in this place. */
export function chooseStyle(
  { text, style, plainIsSafe }: ScalarNode,
  { inFlow, isSimpleKey }: ScalarPlace,
): ScalarStyle {
  if (style === '"' || UNPRINTABLE.test(text) || SPACE_BEFORE_BREAK.test(text)) return '"';
  if (style === '|' || style === '>') return inFlow || isSimpleKey || text === '' || text.endsWith(' ') ? '"' : style;
  const needsQuotes = LINE_BREAK.test(text) || NOT_PLAIN.test(text) || (inFlow && NOT_PLAIN_IN_FLOW.test(text));
  if (style === '' && plainIsSafe && !needsQuotes) return '';
  return SPACE_AFTER_BREAK.test(text) ? '"' : "'";
}
