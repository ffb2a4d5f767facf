/** The report's look. It is light in any theme, since it is meant for paper. */

/** In millimetres. The sheet fits within the margins of both A4, which is the narrower, and Letter, which is the shorter. */
export const SHEET = { width: 185, height: 254, margin: 12 };

export const PAGE_RULE = `@page{margin:${SHEET.margin}mm}`;

export const REPORT_STYLE = `
.report{--text:#1b2430;--quiet:#56616d;--line:#e6e9ed;--edge:#c3cad2;--accent:#4a3fc4;--warning:#9a4a00;--gap:#f6ecd9;
--negative:#c44c0c;--neutral:#aab3bd;--positive:#1c70c0;color:var(--text);font:11.5px/1.35 system-ui,sans-serif;
font-variant-numeric:tabular-nums;overflow-wrap:anywhere;print-color-adjust:exact;-webkit-print-color-adjust:exact}
@media screen{.report{container-type:inline-size}}
:where(.report *){box-sizing:border-box;margin:0}
.sheet{box-sizing:content-box;display:flex;flex-direction:column;gap:12px;max-width:${SHEET.width}mm;margin:0 auto;background:#fff}
.first{zoom:var(--scale);max-width:calc(${SHEET.width}mm/var(--scale));min-height:calc(${SHEET.height}mm/var(--scale))}
h1,.title{font-size:21px;line-height:1.2;letter-spacing:-.01em}
h2{font-size:12px;padding-bottom:3px;margin-bottom:4px;border-bottom:1px solid var(--edge)}
h3{font-size:11.5px}
small,.small{font-size:10px;font-weight:400;color:var(--quiet)}
.quiet{color:var(--quiet)}
.subtitle{margin-top:4px;color:var(--quiet)}
.warning,.stale{color:var(--warning);font-weight:600}
.stale{font-size:10px;letter-spacing:0}
.row{display:flex;flex-wrap:wrap;gap:12px 22px;break-inside:avoid}
.row>*{flex:1 1 280px;min-width:0}
.row>.headline{flex:1 1 220px}
.row>.findings{flex:9 1 300px}
.figure{display:flex;align-items:center;gap:12px;font-size:13px}
.figure strong{font-size:44px;line-height:1.05;letter-spacing:-.02em}
.figure>span{display:grid}
.figure .quiet{font-size:10px}
table{width:100%;border-collapse:collapse}
th{font-weight:400;text-align:left}
td{text-align:right}
.shares,.ranking{table-layout:fixed}
:is(.shares,.ranking) :is(th,td){padding:0;overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
.shares{max-width:300px;margin:2px 0 3px}
.shares td{width:42px}
.shares .range{width:92px}
.shares i{display:inline-block;width:9px;height:9px;border-radius:2px}
.findings ul,.changes ol{display:grid;gap:4px;padding-left:16px}
.findings ul{font-size:12px}
.changes ol{padding-left:20px}
.note p{white-space:pre-line}
.ranking tr{height:17px}
.ranking thead{font-size:10px;color:var(--quiet)}
.ranking thead th{width:42px;text-align:right}
.ranking thead td+th{width:62px}
.ranking thead th:last-child{width:24%;text-align:center}
.row>:only-child .ranking thead th:last-child{width:45%}
.ranking td:last-child{padding-left:8px}
.ranking svg{display:block}
.chart{flex:1 0 auto;display:flex;flex-direction:column;max-height:400px;break-inside:avoid}
.plot{position:relative;flex:1 0 105px;margin:15px 6px 18px 40px}
.plot>svg{position:absolute;width:100%;height:100%}
.plot svg{overflow:visible}
.plot text{font-size:10px;fill:var(--quiet)}
.stroke{fill:none;vector-effect:non-scaling-stroke;stroke-linejoin:round}
.main{stroke-width:1.8}
.levels{stroke-width:1.3;stroke-dasharray:5 3}
.uncorrected{stroke-width:1.3;stroke-dasharray:2 3}
.plot .change *{fill:var(--accent);font-weight:600}
.plot .change .number{fill:#fff;font-size:9px;text-anchor:middle}
.plot .burst{fill:var(--warning);text-anchor:middle}
.legend{display:flex;flex-wrap:wrap;gap:0 10px;padding:0;list-style:none;font-size:10px;color:var(--quiet)}
.legend li{display:flex;align-items:center;gap:3px}
.quoted{display:grid;grid-template-columns:repeat(auto-fit,minmax(215px,1fr));gap:8px 12px}
figure{padding-left:7px;border-left:3px solid;break-inside:avoid}
blockquote{font-size:11px}
footer{padding-top:4px;border-top:1px solid var(--edge)}
.appendix{display:block;break-before:page}
.appendix>*{margin-top:6px}
.appendix>:is(h2,h3){margin-top:16px;break-after:avoid}
.appendix>.title{margin-top:0;border:0}
.appendix ul{padding-left:16px}
.data{font-size:10px}
.data :is(th,td){padding:2px 0 2px 8px;border-bottom:1px solid var(--line)}
.data tr>:first-child{padding-left:0}
.data thead{color:var(--quiet)}
.data thead th+th{text-align:right}
@media screen{.sheet{padding:calc(min(${SHEET.margin}mm,4vw)/var(--scale,1));box-shadow:0 1px 6px #0003}.appendix{margin-top:16px}}
@container (width<600px){.tick:nth-of-type(even),.change .name{display:none}
.row>:only-child .ranking thead th:last-child{width:24%}.first{min-height:0}.plot{flex-basis:170px}.chart{max-height:none}.appendix{overflow-x:auto}}
`;
