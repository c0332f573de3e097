export const REPORT_STYLES = `
nav { display: flex; flex-wrap: wrap; gap: 2px 18px; font-size: 14px } nav a { text-decoration: none }
.case { border-top: 1px solid var(--rule) } .case[open] { padding-bottom: 14px }
.case > summary { padding: 5px 0 } .case > summary > * { margin-right: 10px }
.card details { margin-top: 8px } .card details dl { margin-left: 16px }
.card dl { font-size: 14px; grid-template-columns: minmax(90px, 22%) 1fr }
.evidence { display: flex; gap: 8px } .evidence pre { flex: 1 }
.removed { background: var(--removed); --tone: var(--fail) } .added { background: var(--added); --tone: var(--pass) }
mark { color: inherit; background: none; font-weight: 700; text-decoration: underline 2px var(--tone, var(--fail)) }

.sides { width: 100%; table-layout: fixed; border: 1px solid var(--rule); margin-top: 12px }
.sides th { padding: 3px 54px }
.sides td { position: relative; padding: 0 6px 0 54px; font: 12.5px/1.55 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; white-space: pre-wrap }
.sides td::before { content: attr(data-line); position: absolute; right: calc(100% - 44px); color: var(--muted); white-space: pre }
.sides td.skipped { text-align: center; background: var(--panel) }
.sides .badge { margin-left: 8px; line-height: 15px; background: var(--page); user-select: none }

.treemap { display: flex; height: 180px }
.treemap div { display: flex; min-width: 0; min-height: 0; overflow: hidden }
.treemap .down, .tile { flex-direction: column }
.tile { background: hsl(var(--hue) 55% var(--tile)); box-shadow: inset 0 0 0 1px var(--page); font-size: 12px }
.tile > span { flex: none; padding: 2px 5px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
.tile > div { margin: 0 3px 3px }
.tile i { font-style: normal; font-weight: 700 }
.protected > span::before { content: "◆ " }

figure { content-visibility: auto; contain-intrinsic-size: 290px 170px; display: inline-block; width: 290px; margin: 0 14px 14px 0; font-size: 13px; vertical-align: top }
figure text { fill: var(--muted); font-size: 11px; text-anchor: end }
figure path { fill: none; stroke: var(--rule) }
figure g { fill: currentColor } figure polyline { fill: none; stroke: currentColor; stroke-width: 2 }
.baseline { color: var(--muted); stroke-dasharray: 4 3 } .candidate { color: var(--accent) }
`;
