import type { TextOptions } from '../../../render/text.js';
import type { TrialOutcome } from '../trial.js';

type Renderer = (outcome: TrialOutcome, options: TextOptions) => string;

/** Each format is loaded when it is asked for. */
const RENDERERS = {
  text: async () => (await import('./text.js')).renderText,
  json: async () => (await import('../../../render/json.js')).renderJson,
  markdown: async () => (await import('./markdown.js')).renderMarkdown,
  html: async () => (await import('./html.js')).renderHtml,
} satisfies Record<string, () => Promise<Renderer>>;

export type TrialFormat = keyof typeof RENDERERS;

export const TRIAL_FORMATS = Object.keys(RENDERERS) as TrialFormat[];

export async function renderTrial(
  outcome: TrialOutcome,
  format: TrialFormat,
  options: TextOptions = {},
): Promise<string> {
  const render: Renderer = await RENDERERS[format]();
  return render(outcome, options);
}
