/** Bars are boxes and labels are text in the flow of the page, so nothing overlaps at any width. */

const BASE = `
:root { color-scheme: light dark; --page: #fff; --panel: #f6f7f9; --line: #dde1e6; --text: #1c2329;
  --soft: #56616c; --disk: #e8843a; --written: #a84a08; --memory: #3b82c4; --link: #1d65a8;
  --read: #a3adb8; --stream: #eef1f4; --heap: #d5dde6; --buffer: #a9cdee;
  --good: #1a7a45; --warn: #8f6200; --risky: #e0a100; --bad: #c42b2b }
@media (prefers-color-scheme: dark) { :root { --page: #14181d; --panel: #1b2128; --line: #323b45;
  --text: #e4e8ec; --soft: #a0abb7; --disk: #d97b36; --written: #f2a468; --memory: #4f9be0;
  --link: #7db9f0; --read: #66727f; --stream: #20272f; --heap: #3a4653; --buffer: #2f5f8c;
  --good: #5cc98b; --warn: #e6b94d; --risky: #e6b94d; --bad: #ff7b72 } }
* { box-sizing: border-box; margin: 0; print-color-adjust: exact }
body { background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 15px/1.45 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
  font-variant-numeric: tabular-nums }
main, footer { max-width: 1160px; margin: auto; padding: 28px clamp(14px, 3vw, 32px) }
footer { color: var(--soft); font-size: 13px }
h1 { font-size: clamp(22px, 4vw, 30px); line-height: 1.2; margin-bottom: 6px }
h2 { font-size: 19px; margin-bottom: 4px }
h3 { font-size: 15px }
section { margin-top: 40px; min-width: 0 }
header + section { margin-top: 26px }
a { color: var(--link) }
code, samp { font: .87em ui-monospace, Menlo, Consolas, "Liberation Mono", monospace }
ul, ol { padding: 0; list-style: none }
button, select { font: inherit; font-size: 14px; color: inherit; background: var(--page);
  border: 1px solid var(--read); border-radius: 6px; padding: 5px 11px; cursor: pointer }
summary { cursor: pointer }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px }
body:not(.live) :is(.copy, .toolbar, #redrawn) { display: none }
.lead { color: var(--soft); margin-bottom: 14px }
.aside, .empty { color: var(--soft); font-size: 13.5px }
.empty { margin: 10px 0 }
.succeeds { color: var(--good) } .at-risk { color: var(--warn) } .fails, .hangs { color: var(--bad) }
.notes { list-style: disc; padding-left: 18px; margin-top: 10px; font-size: 14px }
.notes li + li { margin-top: 4px }
.scroll { overflow-x: auto }
.halves, .panels { display: grid; gap: 14px 36px;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 380px), 1fr)) }
.panels { gap: 14px; margin-top: 14px;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr)) }
figure { background: var(--panel); border-radius: 8px; padding: 14px 16px }
figcaption { color: var(--soft); margin-bottom: 10px } figcaption b { color: var(--text) }
.key { display: inline-block; margin-right: 14px; font-size: 13.5px }
.key i { display: inline-block; width: 12px; height: 12px; margin: 0 6px -1px 0; border-radius: 2px }
i.disk { background: var(--disk) } i.memory { background: var(--memory) }
i.read { background: var(--read) } i.waiting { background: var(--heap) }
i.dense { mask: repeating-linear-gradient(90deg, #000 0 2px, #0006 2px 3px) }
.bar { display: flex; height: 12px } .bar i { border-radius: 2px; flex: none } .bar + .bar { margin-top: 2px }`;

const VERDICT = `
.tiles { display: grid; grid-template-columns: repeat(4, 1fr); gap: 10px; margin-bottom: 8px }
.tiles div { background: var(--panel); border-radius: 8px; padding: 10px 14px }
.tiles dt { color: var(--soft); font-size: 13px }
.tiles dd { font-size: clamp(16px, 1.9vw, 21px) } .tiles dd > * { white-space: nowrap }
.tiles b { color: var(--link) } .tiles small { font-size: 12px; font-weight: 400 }
.findings li { border-left: 3px solid var(--tone); padding-left: 12px; margin-top: 12px; font-size: 14px }
.error { --tone: var(--bad) } .warning { --tone: var(--warn) } .info { --tone: var(--soft) }
.rule b { color: var(--tone) } .rule code { font-weight: 600 } .rule span { color: var(--soft) }
.changes li { padding: 6px 0; border-bottom: 1px solid var(--line) }
.changes li p:first-child { display: flex; flex-wrap: wrap; justify-content: space-between;
  align-items: baseline; column-gap: 14px }
.changes b { color: var(--link) }
.flags { display: flex; gap: 8px; align-items: start; margin-top: 12px; padding: 10px 12px;
  background: var(--panel); border-radius: 8px }
.flags code { flex: 1; font-size: 12px; line-height: 1.6; user-select: all }
.flags span { display: inline-block } .copy { flex: none; font-size: 13px; padding: 2px 9px }
table { border-collapse: collapse; width: 100% } th { text-align: left }
.data { font-size: 14px; overflow-wrap: break-word }
.data :is(td, th) { padding: 6px 16px 6px 0; border-bottom: 1px solid var(--line); vertical-align: top }
.data tbody th { font-weight: 400; color: var(--soft) } .data tbody + tbody { background: var(--panel) }
.even { table-layout: fixed; min-width: calc(var(--sides) * 130px + 150px) }
.even thead td { width: 32% } .even thead th { vertical-align: bottom }
.measure { width: 20%; white-space: nowrap } .measure .bar { height: 8px } .faded .bar { opacity: .35 }
.job { border-top: 1px solid var(--line) } .job > div { padding: 0 0 16px 18px }
.job summary { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 4px 16px;
  padding: 12px 0 12px 18px; position: relative }
.job summary::before { content: "▸"; position: absolute; left: 0; color: var(--soft) }
.job[open] summary::before { content: "▾" }
.job summary :is(.bar, .aside) { width: 100% } .name span { color: var(--soft) }
@media (max-width: 720px) { .tiles { grid-template-columns: 1fr 1fr } .flags { display: block }
  .flags code { display: block } .copy { margin-top: 6px } }`;

const FIGURES = `
.flow tr { display: grid; column-gap: 28px;
  grid-template-columns: 124px repeat(var(--sides), minmax(130px, 1fr)) }
.flow :is(td, th) { padding: 0; position: relative } .flow thead th { padding-bottom: 6px }
.flow [scope=row] { font-weight: 400; font-size: 14px; line-height: 1; white-space: nowrap }
.flow p { position: relative; padding: 3px 6px 10px; font-size: 13.5px }
.flow p b { margin-right: 6px } .flow p span { color: var(--soft) }
.flow .bar { position: relative; height: 14px } .written { color: var(--written) }
.stream::before { content: ""; position: absolute; inset: 0 0 -1px; background: var(--stream);
  clip-path: polygon(0 0, var(--from) 0, var(--from) 14px, var(--to) 100%, 0 100%) }
.flow tfoot tr { border-top: 1px solid var(--line); padding-top: 8px; align-items: baseline }
.flow tfoot td { padding-left: 6px; font-size: 17px }
.tree { display: grid; grid-template-columns: minmax(120px, max-content) minmax(90px, 1fr);
  column-gap: 12px; padding-bottom: 14px }
.tree li { display: grid; grid-column: span 2; grid-template-columns: subgrid; align-items: end }
.tree p { font-size: 13px; line-height: 1.25; white-space: nowrap } .tree p span { display: block; color: var(--soft) }
.tree li:first-child { align-items: start; height: 18px }
.tree li + li p { margin-bottom: -14px }
.tree svg { display: block; width: 100%; height: 28px }
.files, .overlay { position: relative; height: 18px } .overlay .files { position: absolute; inset: 0 }
.files i { position: absolute; height: 100%; border-right: 1px solid var(--panel); border-radius: 2px }
svg path { fill: none; vector-effect: non-scaling-stroke }
.branches { stroke: var(--read) } svg .bundles { fill: var(--read); opacity: .35 }
.nest { position: relative; height: 60px; margin-bottom: 10px }
.nest i { position: absolute; inset-block: 0; border-radius: 3px }
i.container { border: 1.5px solid var(--soft) } .nest .container { z-index: 1 }
i.heap { background: var(--heap) } i.buffer { background: var(--buffer) }
i.clamped { background: repeating-linear-gradient(135deg, var(--bad) 0 1.5px, transparent 1.5px 6px) }
.nest :is(.heap, .clamped) { inset-block: 7px } .nest .buffer { inset-block: 14px } .nest .memory { inset-block: 21px }
.layers { display: grid; grid-template-columns: max-content max-content 1fr; gap: 2px 12px; font-size: 13.5px }
.layers .key { margin: 0 } .layers dd { text-align: right } .layers dd + dd { text-align: left; color: var(--soft) }
@media (max-width: 620px) {
  .flow tr { grid-template-columns: repeat(var(--sides), minmax(130px, 1fr)); column-gap: 12px }
  .flow thead td { display: none } .flow p span { display: block; font-size: 12.5px }
  .flow [scope=row] { grid-column: 1 / -1; padding: 7px 0 5px; font-weight: 600; color: var(--soft) }
  .tree p { font-size: 12px } figure { padding: 12px } }`;

const EXPLORER = `
.toolbar { display: flex; flex-wrap: wrap; gap: 8px; margin-bottom: 14px; font-size: 14px }
.explorer { display: grid; grid-template: "cards summary" auto "cards trial" 1fr / 1fr 400px; column-gap: 20px }
#summary { grid-area: summary; position: sticky; top: 0; z-index: 2; background: var(--page);
  padding: 4px 0; height: 52px; font-size: 13.5px; color: var(--soft) }
#summary b { display: block; font-size: 16px }
#trial { grid-area: trial; position: sticky; top: 52px; align-self: start; max-height: calc(100vh - 60px); overflow-y: auto }
#trial .tiles { grid-template-columns: 1fr 1fr; gap: 6px } #trial .tiles div { padding: 6px 10px } #trial dd { font-size: 14px }
#trial .flags { display: block } #trial .flags code { display: block; font-size: 11px } #trial .copy { margin-top: 6px }
.cards { grid-area: cards; display: grid; gap: 10px; align-content: start;
  grid-template-columns: repeat(auto-fill, minmax(215px, 1fr)) }
.card { background: var(--panel); border-radius: 8px; padding: 10px 12px;
  display: grid; grid-row: span 6; grid-template-rows: subgrid; row-gap: 0 }
.card > code { color: var(--soft); font-size: 11px }
.title { display: flex; justify-content: space-between; gap: 6px; font-size: 13.5px; font-weight: 600 }
.value { color: var(--link); white-space: nowrap }
.curve { margin: 4px 8px 0 }
.top { display: block; font-size: 11px; color: var(--soft) }
.curve svg { display: block; width: 100%; height: 72px; overflow: visible; clip-path: inset(-1px -8px -8px);
  stroke-width: 2px; stroke-linejoin: round }
path.grid { stroke: var(--line); stroke-width: 1px } path.now { stroke: var(--read) } path.tried { stroke: var(--memory) }
path.advised { stroke: var(--good); stroke-width: 1.5px; stroke-dasharray: 3 2 }
.dot { stroke-linecap: round; stroke-width: 10px } .dot.now { stroke: var(--soft) }
.dot.risky { stroke: var(--risky); stroke-width: 6px } .dot.fatal { stroke: var(--bad); stroke-width: 6px; stroke-linecap: square }
.key :is(.now, .tried, .risky, .fatal) { width: 9px; height: 9px; border-radius: 50%; margin-bottom: 0 }
i.now { background: var(--soft) } i.tried { background: var(--memory) } i.risky { background: var(--risky) }
.key i.fatal { background: var(--bad); border-radius: 0 }
.key i.advised { width: 0; border-left: 2px dashed var(--good); border-radius: 0; margin-inline: 3px 10px }
.card input { width: 100%; height: 24px; margin-top: 4px; accent-color: var(--memory) }
.ends { display: flex; justify-content: space-between; font-size: 11px; color: var(--soft); line-height: 1 }
.marks { margin-top: 6px; line-height: 1.3 } .marks .key { font-size: 12.5px; margin-right: 10px }
#redrawn { margin-top: 18px } #redrawn > summary { color: var(--link) }
@media (max-width: 860px) { #summary { box-shadow: 0 1px var(--line); margin-bottom: 10px }
  .explorer { display: block } #trial { position: static; max-height: none; margin-top: 14px }
  .card input { scroll-margin-top: 160px } }
@media print { .toolbar, .copy, #redrawn { display: none } figure, .card, .flow, li { break-inside: avoid } }`;

export const STYLE = [BASE, VERDICT, FIGURES, EXPLORER].join('').replace(/\n\s*/g, ' ');
