import { UserError } from '../../errors/user-error.js';
import { csvParse } from '../on-demand.js';

export interface CsvDialect {
  readonly delimiter: string;
  readonly skipsInitialSpace?: boolean;
  readonly strict?: boolean;
}

/** The rows that are not empty, as Python's `csv` reads them. */
export function readCsv(
  text: string,
  { delimiter, skipsInitialSpace = false, strict = false }: CsvDialect,
): string[][] {
  if ([...delimiter].length !== 1) throw new UserError("'delimiter' must be one character");
  const { parse, CsvError } = csvParse();
  try {
    return parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      ltrim: skipsInitialSpace,
      relax_quotes: !strict,
      relax_column_count: true,
      skip_empty_lines: true,
    });
  } catch (cause) {
    if (cause instanceof CsvError) throw new UserError(`the CSV is not valid: ${cause.message}`, { cause });
    throw cause;
  }
}
