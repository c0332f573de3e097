import type { Report } from '../model/schemas/report.js';
import type { TextOptions } from './text.js';

type Renderer = (report: Report, options: TextOptions) => string;

/** Each format is loaded when it is asked for. */
const RENDERERS = {
  text: async () => (await import('./text.js')).renderText,
  json: async () => (await import('./json.js')).renderJson,
} satisfies Record<string, () => Promise<Renderer>>;

export type ReportFormat = keyof typeof RENDERERS;

export const REPORT_FORMATS = Object.keys(RENDERERS) as ReportFormat[];

export async function renderReport(report: Report, format: ReportFormat, options: TextOptions = {}): Promise<string> {
  const render: Renderer = await RENDERERS[format]();
  return render(report, options);
}
