/** The mark that starts a scalar: none for a plain one. */
export type ScalarStyle = '' | "'" | '"' | '|' | '>';

export interface YamlStyle {
  /** From 2 to 9; anything else is 2. */
  readonly indent?: number | undefined;
  /** Lines fold at the first space past it, by default 80. A negative width is none. */
  readonly width?: number | undefined;
  /** Brackets everywhere, or nowhere. Without it, around collections that hold only scalars. */
  readonly flow?: boolean | undefined;
  /** On unless it is `false`. */
  readonly sortKeys?: boolean | undefined;
  readonly scalarStyle?: ScalarStyle | undefined;
  /** Text of several lines is written as a `|` block. */
  readonly linesAsBlocks?: boolean | undefined;
  /** Gives the tagged block that is written in place of a text, if there is one. */
  readonly tagged?: (text: string) => { readonly tag: string; readonly content: string } | undefined;
  readonly canonical?: boolean | undefined;
  readonly explicitStart?: boolean | undefined;
  readonly explicitEnd?: boolean | undefined;
  readonly lineBreak?: string | undefined;
}
