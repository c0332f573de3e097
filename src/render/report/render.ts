import type { Report } from '../../model/schemas/report.js';
import { pageMarkdown } from '../markdown.js';
import type { PageOptions } from '../page.js';
import { pageText } from '../text.js';
import { reportPage } from './report.js';

export const renderText = (report: Report, options?: PageOptions): string =>
  pageText(reportPage(report, options), options);

export const renderMarkdown = (report: Report, options?: PageOptions): string =>
  pageMarkdown(reportPage(report, options), options);
