import { closeSync, lstatSync, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { Settings } from '../../config/settings.js';
import { onFile } from '../../disk/file-error.js';
import type { RunEvent } from '../../engine/events.js';
import { attempt } from '../../errors/attempt.js';
import { displayPath } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { JunitSuite, junitXml } from '../junit.js';
import type { Ending, Reporter } from '../reporter.js';
import { Recorder } from '../review/recorder.js';
import type { Review } from '../review/review.js';
import { verdictOf } from '../review/wording.js';
import { htmlReport } from './html/page.js';
import { markdownReport } from './markdown.js';

const FORMATS = ['.html', '.md', '.xml'] as const;
/** A report holds diffs and what hosts printed. */
const OWNER_ONLY = 0o600;

type Format = (typeof FORMATS)[number];

/** `--report`: writes its files when the run has ended, however it ended. */
export class ReportFiles implements Reporter {
  private readonly files: readonly { readonly path: string; readonly format: Format }[];
  private readonly recorder: Recorder;
  private readonly suite: JunitSuite | undefined;
  /** A third Ctrl-C, or a crash, ends the process with nothing closed. */
  private readonly onExit = (exitCode: number): void =>
    void attempt(() => this.write({ exitCode, error: `The process ended at once, with exit code ${exitCode}.` }));

  constructor({ reportFiles, diffContext }: Settings, { subject, check }: Pick<Review, 'subject' | 'check'>) {
    this.files = reportFiles.map((path) => ({ path, format: formatOf(path) }));
    for (const path of reportFiles) requireWritable(path);
    this.recorder = new Recorder({ subject, check }, diffContext);
    this.suite = this.files.some(({ format }) => format === '.xml') ? new JunitSuite(subject) : undefined;
    process.once('exit', this.onExit);
  }

  report(event: RunEvent): void {
    this.recorder.follow(event);
    this.suite?.report(event);
  }

  close(ending: Ending): void {
    process.off('exit', this.onExit);
    this.write(ending);
  }

  private write(ending: Ending): void {
    const review = this.recorder.review(ending);
    // With no failed case, CI would show a run that never finished as green.
    const failure = ending.error ?? (verdictOf(review) === 'interrupted' ? 'The run was interrupted.' : undefined);
    if (failure !== undefined) this.suite?.cases.push({ name: 'The run finishes', failure });
    const writers: Record<Format, () => string> = {
      '.html': () => htmlReport(review),
      '.md': () => markdownReport(review),
      '.xml': () => junitXml(this.suite ? [this.suite] : []),
    };
    const faults = this.files.map(({ path, format }) =>
      attempt(() =>
        onFile('write the report', path, () => writeFileSync(path, writers[format](), { mode: OWNER_ONLY })),
      ),
    );
    const fault = faults.find((outcome) => outcome instanceof UserError);
    if (fault) throw fault;
  }
}

function formatOf(path: string): Format {
  const format = FORMATS.find((ending) => ending === extname(path).toLowerCase());
  if (format) return format;
  throw new UserError(`cannot tell what kind of report ${displayPath(path)} is`, {
    hint: 'end its name with .html, .md or .xml',
  });
}

/** An earlier report stays as it is until the new one is written. */
function requireWritable(path: string): void {
  onFile('write the report', path, () => {
    const isNew = lstatSync(path, { throwIfNoEntry: false }) === undefined;
    closeSync(openSync(path, 'a', OWNER_ONLY));
    if (isNew) unlinkSync(path);
  });
}
