import type { Report } from '../../model/schemas/report.js';
import { countLineBreaks } from '../../model/wording.js';
import { pageMarkdown } from '../markdown.js';
import { countEntries, type Page, type PageOptions } from '../page.js';
import { pageText } from '../text.js';
import { type Room, reportPage } from './report.js';

/** What a reviewer reads in a minute. Markdown's folds come on top. */
const MOST_LINES = { text: 80, markdown: 60 };
const SCREEN_LINES = 24;

/** From the most to the least: evidence is cut first, then cards become lines, and last lines become counts. */
const ROOMS: Room[] = [
  { cards: 15, stories: 15, rows: 20, quoted: 12 },
  ...[15, 10, 8, 6, 5, 4, 3, 2, 1].map((cards) => ({ cards, stories: 15, rows: cards > 4 ? 20 : 10, quoted: 4 })),
  ...[15, 10, 6, 3, 1].map((stories) => ({ cards: 0, stories, rows: Math.min(stories, 10), quoted: 4 })),
];

export function renderText(report: Report, options: PageOptions = {}): string {
  const render = (room?: Room): string => pageText(reportPage(report, 'text', options, room), options);
  if (options.all) return render();
  let text = render(ROOMS[0]);
  if (countLineBreaks(text) <= SCREEN_LINES) return text;
  for (const room of ROOMS) {
    text = render({ ...room, isLong: report.verdict === 'fail' });
    if (countLineBreaks(text) <= MOST_LINES.text) break;
  }
  return text;
}

export function renderMarkdown(report: Report, options: PageOptions = {}): string {
  const pageIn = (room?: Room): Page => reportPage(report, 'markdown', options, room);
  const fits = (room: Room): boolean => {
    const page = pageIn(room);
    const open = page.sections.filter(({ isFolded }) => !isFolded);
    const folds = page.sections.filter((section) => section.isFolded && countEntries(section) > 0);
    // A fold shows its summary, after a blank line.
    return countLineBreaks(pageMarkdown({ ...page, sections: open })) + 2 * folds.length <= MOST_LINES.markdown;
  };
  return pageMarkdown(pageIn(options.all ? undefined : (ROOMS.find(fits) ?? ROOMS.at(-1))), options);
}
