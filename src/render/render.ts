import type { Report } from '../model/schemas/report.js';
import { renderJson } from './json.js';
import type { JunitOptions } from './junit.js';
import type { Page, PageOptions } from './page.js';

/** Each format is loaded when it is asked for. */
const RENDERERS = {
  text: async () => (await import('./text.js')).pageText,
  markdown: async () => (await import('./markdown.js')).pageMarkdown,
  html: async () => (await import('./html/html.js')).pageHtml,
};

export const RESULT_FORMATS = ['text', 'json', 'markdown', 'html'] as const;
export const REPORT_FORMATS = ['text', 'json', 'markdown', 'junit', 'html'] as const;

export type ResultFormat = (typeof RESULT_FORMATS)[number];
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** A feature's data as JSON, or its page in any other format. */
export async function renderResult(
  data: unknown,
  page: Page,
  format: ResultFormat,
  options: PageOptions,
): Promise<string> {
  return format === 'json' ? renderJson(data) : (await RENDERERS[format]())(page, options);
}

export async function renderReport(report: Report, format: ReportFormat, options: JunitOptions = {}): Promise<string> {
  if (format === 'json') return renderJson(report);
  if (format === 'junit') return (await import('./junit.js')).renderJunit(report, options);
  if (format === 'html')
    return renderResult(
      report,
      (await import('./report/report.js')).reportPage(report, format, options),
      format,
      options,
    );
  const { renderMarkdown, renderText } = await import('./report/render.js');
  return (format === 'text' ? renderText : renderMarkdown)(report, options);
}
