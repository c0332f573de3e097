import { type Content, html, Markup } from './markup.js';
import { BASE_STYLES } from './styles.js';

/** One self-contained file. Its policy forbids every script and every request. */
export function page(title: string, body: Content, styles = ''): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(BASE_STYLES + styles)}</style>
</head>
<body><main>
${body}
</main></body>
</html>
`.source;
}
