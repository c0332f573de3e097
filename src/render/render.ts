import type { Report } from '../model/schemas/report.js';
import type { JunitOptions } from './junit.js';
import type { MarkdownOptions } from './markdown.js';
import type { TextOptions } from './text.js';

export type RenderOptions = TextOptions & MarkdownOptions & JunitOptions;

type Renderer = (report: Report, options: RenderOptions) => string;

/** Each format is loaded when it is asked for. */
const RENDERERS = {
  text: async () => (await import('./text.js')).renderText,
  json: async () => (await import('./json.js')).renderJson,
  markdown: async () => (await import('./markdown.js')).renderMarkdown,
  junit: async () => (await import('./junit.js')).renderJunit,
  html: async () => (await import('./html/report.js')).renderHtml,
} satisfies Record<string, () => Promise<Renderer>>;

export type ReportFormat = keyof typeof RENDERERS;

export const REPORT_FORMATS = Object.keys(RENDERERS) as ReportFormat[];

export async function renderReport(report: Report, format: ReportFormat, options: RenderOptions = {}): Promise<string> {
  const render: Renderer = await RENDERERS[format]();
  return render(report, options);
}
