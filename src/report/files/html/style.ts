export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --line: #dde1e7; --text: #1c2128; --quiet: #5d6773; --link: #1a5fc4;
  --skipped: #e3e6eb; --ok: #b5dfc1; --unpredicted: #78a9e6; --changed: #eca62c;
  --ignored: #c9a5d8; --rescued: #3ba3a0; --unreachable: #6f2da8; --failed: #d1242f;
  --green: #14652c; --green-back: #e2f6e7; --red: #ad1a24; --red-back: #fde9e9;
  --amber: #754c00; --amber-back: #fdeec9; --violet: #5f28a8; --violet-back: #eee3fd;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1318; --card: #171c23; --line: #2d343e; --text: #e3e8ee; --quiet: #97a1ad; --link: #74b0ff;
    --skipped: #272e37; --ok: #26553a; --unpredicted: #4079c0; --changed: #dc9f2e;
    --ignored: #80618f; --rescued: #3ba3a0; --unreachable: #b98af5; --failed: #ff5a55;
    --green: #83e09b; --green-back: #14301f; --red: #ffa09b; --red-back: #3c1a1d;
    --amber: #f3c66d; --amber-back: #3a2c0e; --violet: #d3b4ff; --violet-back: #32214f;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0 auto; padding: 0 24px 48px; max-width: 1240px; background: var(--page); color: var(--text);
  font: 14px/1.45 system-ui, -apple-system, "Segoe UI", Inter, sans-serif; overflow-wrap: anywhere; }
header { padding: 28px 0 6px; }
header p { margin: 4px 0; }
h1 { margin: 0 0 8px; font-size: 24px; }
h1 .badge { margin-left: 6px; font-size: 14px; vertical-align: 3px; }
h2 { margin: 26px 0 10px; font-size: 17px; }
h3 { margin: 0; padding: 9px 14px; font-size: 14px; border-bottom: 1px solid var(--line); }
b { font-weight: 600; }
em { color: var(--quiet); font-style: normal; font-weight: 400; }
section { scroll-margin-top: 60px; }
.totals { font-size: 16px; }
.quiet { color: var(--quiet); }
.place { margin-left: 6px; color: var(--quiet); font: 12px var(--mono); }
.badge { display: inline-block; padding: 1px 9px; border-radius: 12px; font-size: 12px; font-weight: 600; }
.badge.ok { color: var(--green); background: var(--green-back); }
.badge.changed { color: var(--amber); background: var(--amber-back); }
.badge.failed, .badge.interrupted { color: var(--red); background: var(--red-back); }
.badge.odd { color: var(--violet); background: var(--violet-back); }
nav { position: sticky; top: 0; z-index: 3; display: flex; flex-wrap: wrap; gap: 6px 18px; align-items: center;
  padding: 10px 0; background: var(--page); border-bottom: 1px solid var(--line); }
nav a { color: var(--link); text-decoration: none; }
nav a:hover { text-decoration: underline; }
#filter { flex: 0 1 320px; padding: 6px 10px; font: inherit; color: inherit; background: var(--card);
  border: 1px solid var(--line); border-radius: 6px; }
.card, #grid { margin: 0 0 12px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.card { overflow: hidden; content-visibility: auto; contain-intrinsic-size: auto 200px; }
.card.alarm { border-left: 3px solid var(--failed); }
.padded { padding: 10px 14px; }
ul { margin: 0; padding: 8px 14px; list-style: none; }
ul.card { margin-bottom: 12px; }
li { padding: 3px 0; }
pre { margin: 0; padding: 8px 14px; font: 12.5px/1.5 var(--mono); white-space: pre-wrap; }
.hosts { margin: 0; padding: 8px 14px; }
.hosts b { margin-right: 6px; }
.hosts + pre { padding-top: 0; }
summary { cursor: pointer; }
details + details { border-top: 1px solid var(--line); }
.diff { padding: 0 0 8px; max-height: 480px; overflow: auto; }
.diff span { display: block; padding: 0 14px 0 28px; }
.added { color: var(--green); background: var(--green-back); }
.removed { color: var(--red); background: var(--red-back); }
.heading { color: var(--link); }
.legend { display: flex; flex-wrap: wrap; gap: 4px 14px; margin-bottom: 8px; color: var(--quiet); font-size: 13px; }
.legend i { display: inline-block; width: 11px; height: 11px; margin-right: 5px; border-radius: 2px; vertical-align: -1px; }
.legend label { margin-left: auto; }
.legend input { vertical-align: -2px; margin: 0 2px 0 0; }
#grid { max-height: 72vh; overflow-y: auto; padding: 0 14px 10px; }
.row { display: grid; grid-template-columns: minmax(0, 26%) minmax(0, 1fr) 124px; gap: 12px; align-items: center;
  height: 22px; font-size: 13px; }
.task:hover .name { color: var(--link); }
.axis { position: sticky; top: 0; height: auto; align-items: end; padding: 6px 0 4px; background: var(--card); }
#names { position: relative; }
#names span { position: absolute; bottom: 0; max-height: 100%; writing-mode: vertical-rl; color: var(--quiet);
  transform: translateX(-55%) rotate(180deg); font-size: 10.5px; line-height: 1; }
.name, .count, #names span, .box > * { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.count { text-align: right; font-variant-numeric: tabular-nums; }
.play { padding: 8px 0 2px; font-weight: 600; }
canvas { width: 100%; height: 18px; image-rendering: pixelated; cursor: pointer; }
#tip { position: fixed; z-index: 4; max-width: 420px; padding: 5px 9px; border-radius: 6px; font-size: 12px;
  color: var(--page); background: var(--text); white-space: pre-line; pointer-events: none; }
.bar { height: 10px; min-width: 2px; border-radius: 3px; background: var(--unpredicted); }
.graph { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 2fr) minmax(0, 5fr); }
.graph > div { position: relative; }
.graph svg { width: 100%; height: 100%; }
.graph path { fill: none; stroke: var(--quiet); stroke-width: 1.5; vector-effect: non-scaling-stroke; }
.graph path.ran { stroke: var(--changed); }
.graph path.missed { stroke: var(--failed); stroke-dasharray: 5 4; }
.box { position: absolute; left: 0; right: 0; height: 44px; margin-top: 4px; padding: 3px 10px; line-height: 18px;
  border: 1px solid var(--line); border-radius: 6px; font-size: 13px; }
.box > * { display: block; }
.box span { color: var(--quiet); font-size: 12px; }
.box.ran { border-color: var(--changed); }
.box.missed { border-color: var(--failed); }
.faded { opacity: 0.3; }
@media (max-width: 700px) {
  body { padding: 0 10px 32px; }
  nav { position: static; }
  .row { grid-template-columns: minmax(0, 40%) minmax(0, 1fr); }
  .task > .count, .axis > :last-child { display: none; }
  #time .row { grid-template-columns: minmax(0, 40%) minmax(0, 1fr) 96px; }
}
@media print {
  nav { display: none; }
  #grid, .diff { max-height: none; }
  .card { content-visibility: visible; }
}
`;
