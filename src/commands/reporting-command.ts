import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Command } from '@oclif/core';
import { finishReport, invalidReport } from '../judge/report.js';
import { InvalidInput, problemOf } from '../model/problem.js';
import type { Report } from '../model/schemas/report.js';
import { exitCodeOf } from '../model/verdict.js';
import type { Page } from '../render/page.js';
import { REPORT_FORMATS, type ReportFormat, type ResultFormat, renderReport, renderResult } from '../render/render.js';
import { wantsColor } from './terminal.js';
import { asksForJson, usageError } from './usage.js';

interface OutputFlags {
  format?: ReportFormat;
  json?: boolean;
  report?: string[];
  all?: boolean;
  'fail-on'?: 'fail' | 'review';
}

export interface Destination<Format extends string> {
  format: Format;
  /** Stdout if absent. */
  file?: string;
}

/** Where `--format`, `--json` and `--report` send a result: the files first, then stdout. */
export function destinationsOf<Format extends string>(
  { format, json, report = [] }: { format?: Format; json?: boolean; report?: string[] },
  formats: readonly Format[],
): Destination<Format>[] {
  if (json && format && format !== 'json')
    throw new InvalidInput(
      `--json and --format ${format} disagree. Keep one, and add --report FORMAT=FILE for the other.`,
    );
  const files = report.map((value) => {
    const [, name, file] = /^(\w+)=(.+)$/s.exec(value) ?? [];
    const format = formats.find((candidate) => candidate === name);
    if (name && !format)
      throw new InvalidInput(`--report ${value}: this command has no format ${name}. Use ${formats.join(', ')}.`);
    if (!format || file === '-')
      throw new InvalidInput(
        `--report ${value} is not FORMAT=FILE. Write it like --report json=report.json; the formats are ${formats.join(', ')}.`,
      );
    return { format, file };
  });
  const twice = files.find(({ file }, index) => files.findIndex((other) => other.file === file) < index);
  if (twice) throw new InvalidInput(`--report names ${twice.file} twice. Give each format a file of its own.`);
  return [...files, { format: (json ? 'json' : (format ?? 'text')) as Format }];
}

function writeResult(text: string, file: string | undefined): void {
  if (file === undefined) return void process.stdout.write(text);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** Sends a feature's data, or its page, wherever the flags ask. */
export async function writeResults(
  destinations: Destination<ResultFormat>[],
  data: unknown,
  page: Page,
  all?: boolean,
): Promise<void> {
  for (const { format, file } of destinations)
    writeResult(await renderResult(data, page, format, { all, color: file === undefined && wantsColor() }), file);
}

/** A saved JSON report may become a page later. One on stdout stays small, since agents read it. */
function holdsDisplay({ format, file }: Destination<ReportFormat>): boolean {
  return format === 'html' || (format === 'json' && file !== undefined);
}

function withoutDisplay(report: Report): Report {
  return { ...report, cases: report.cases.map(({ display: _, ...rest }) => rest) };
}

/** A command whose result is a report, whatever goes wrong. */
export abstract class ReportingCommand extends Command {
  /** Checks the flags before any work is done, then renders what `produce` returns and sets the exit code. */
  protected async deliver(flags: OutputFlags, produce: (display: boolean) => Promise<Report>): Promise<void> {
    const destinations = destinationsOf(flags, REPORT_FORMATS);
    let report = await produce(destinations.some(holdsDisplay));
    for (const { format, file } of destinations) {
      const color = file === undefined && wantsColor();
      const shown = holdsDisplay({ format, file }) ? report : withoutDisplay(report);
      const text = await renderReport(shown, format, { all: flags.all, failOn: flags['fail-on'], color });
      try {
        writeResult(text, file);
      } catch (error) {
        report = finishReport({ ...report, errors: [...report.errors, { ...problemOf(error), file }] });
      }
    }
    // `this.exit()` would cut off piped output.
    process.exitCode = exitCodeOf(report.verdict, flags['fail-on']);
  }

  /** A program that asked for JSON gets JSON for a bad flag too. */
  protected override async catch(error: Error): Promise<void> {
    if (!asksForJson(this.argv)) throw error;
    process.stdout.write(await renderReport(invalidReport(usageError(error, this.id)), 'json'));
    process.exitCode = 2;
  }
}
