/** An element with a verdict or a severity as its class sets `--tone`. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f5f6f8; --rule: #d5d9e0; --text: #1c2128; --muted: #565f6b; --accent: #1f5fc4;
  --pass: #17692f; --review: #7d5200; --fail: #b3202c; --invalid: #7a34bd;
  --removed: #ffe9e8; --added: #e1f7e5; --tile: 86%;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151b; --panel: #1a2029; --rule: #343c48; --text: #e4e9ef; --muted: #9ba6b4; --accent: #79b1ff;
    --pass: #62d07a; --review: #e6b64c; --fail: #ff9088; --invalid: #cfa4ff;
    --removed: #3a1d21; --added: #15301f; --tile: 26%;
  }
}
.pass { --tone: var(--pass) } .review { --tone: var(--review) } .fail { --tone: var(--fail) }
.invalid { --tone: var(--invalid) } .note { --tone: var(--muted) }
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.45 system-ui, sans-serif }
main { max-width: 1280px; margin: auto; padding: 20px 24px 60px; overflow-wrap: anywhere }
h1 { font-size: 22px; margin: 0 0 4px } h2 { font-size: 17px; margin: 26px 0 8px } h3 { font-size: 14px; margin: 16px 0 6px }
p, ul, ol, dl { margin: 4px 0 } a { color: var(--accent) }
code, pre { font: 12.5px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace }
pre { margin: 4px 0; padding: 4px 8px; white-space: pre-wrap; border-radius: 4px; background: var(--panel) }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 14px } dt { color: var(--muted) }
dd { margin: 0; white-space: pre-wrap }
ul { padding-left: 20px } summary { cursor: pointer } summary h2 { display: inline-block }
.muted { color: var(--muted) }
.badge {
  display: inline-block; padding: 0 7px; border: 1px solid; border-radius: 10px; color: var(--tone, var(--muted));
  font: 600 12px/18px system-ui, sans-serif; white-space: nowrap; vertical-align: 1px;
}
h1 .badge { font-size: 16px; line-height: 26px; padding: 0 12px; border-radius: 14px; text-transform: uppercase }
.card { margin: 8px 0; padding: 6px 12px; border-left: 3px solid var(--tone, var(--rule)); background: var(--panel) }
.scrolls { overflow-x: auto }
table { border-collapse: collapse; margin: 6px 0 }
th, td { padding: 3px 16px 3px 0; text-align: left; vertical-align: top; overflow-wrap: break-word }
th { color: var(--muted); font-size: 13px; font-weight: 500; border-bottom: 1px solid var(--rule) }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
nav { display: flex; flex-wrap: wrap; gap: 2px 18px; font-size: 14px } nav a { text-decoration: none }
.case { border-top: 1px solid var(--rule) } .case[open] { padding-bottom: 14px }
.case > summary { padding: 5px 0 } .case > summary > * { margin-right: 6px }
.card .card { padding: 0; border: 0 } .card pre { background: var(--page) } .closing { margin-top: 26px; font-weight: 600 }
.card dl { font-size: 14px; grid-template-columns: minmax(90px, 22%) 1fr }
.evidence { display: flex; gap: 8px } .evidence pre { flex: 1 }
.removed, .card .removed { background: var(--removed); --tone: var(--fail) }
.added, .card .added { background: var(--added); --tone: var(--pass) }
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
figure.wide { width: min(100%, 900px) }
figure text { fill: var(--muted); font-size: 11px; text-anchor: end }
figure path { fill: none; stroke: var(--rule) }
figure g { fill: currentColor } figure polyline { fill: none; stroke: currentColor; stroke-width: 2 }
.baseline { color: var(--muted); stroke-dasharray: 4 3 } .candidate { color: var(--accent) }
`;
