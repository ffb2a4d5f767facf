/** The chart on screen as a picture that stands alone. */
const SVG = 'http://www.w3.org/2000/svg';
const PNG_SCALE = 2;
const FONT = 'system-ui, sans-serif';
const MARGIN = 8;
const TITLE_STYLE = { 'font-size': 14, 'font-weight': 600, fill: 'var(--text)' };
const NOTE_STYLE = { 'font-size': 11, 'font-weight': 400, fill: 'var(--quiet)' };
const LINE_SPACING = 1.4;

type TextStyle = typeof NOTE_STYLE;

export interface ChartTexts {
  title: string;
  caption: string;
  /** Paragraphs under the chart. */
  footnotes: string[];
}

function element(name: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const created = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) created.setAttribute(key, `${value}`);
  created.append(...children);
  return created;
}

/** SVG does not wrap text. */
function wrap(text: string, style: TextStyle, width: number): string[] {
  const context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.font = `${style['font-weight']} ${style['font-size']}px ${FONT}`;
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && context.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export function chartAsSvg(chart: Element, { title, caption, footnotes }: ChartTexts): Blob {
  const drawn = chart.querySelector('svg.recharts-surface') as SVGSVGElement;
  const style = getComputedStyle(chart);
  const { width, height: chartHeight } = drawn.getBoundingClientRect();
  const parts = [element('rect', { width: '100%', height: '100%', fill: 'var(--panel)' })];
  let y = 0;
  function write(text: string, textStyle: TextStyle): void {
    for (const line of wrap(text, textStyle, width - 2 * MARGIN)) {
      y += Math.round(LINE_SPACING * textStyle['font-size']);
      parts.push(element('text', { x: MARGIN, y, ...textStyle }, line));
    }
  }
  write(title, TITLE_STYLE);
  write(caption, NOTE_STYLE);
  parts.push(element('g', { transform: `translate(0,${y + MARGIN})` }, ...drawn.cloneNode(true).childNodes));
  y += MARGIN + chartHeight;
  for (const footnote of footnotes) write(footnote, NOTE_STYLE);
  const height = y + MARGIN;
  const picture = element('svg', { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': FONT }, ...parts);
  for (const node of picture.querySelectorAll('*'))
    for (const attribute of node.attributes)
      attribute.value = attribute.value.replace(/^var\((--[\w-]+)\)$/, (_, name: string) =>
        style.getPropertyValue(name),
      );
  // XML has no way to write control codes, which a group's name may hold.
  const text = new XMLSerializer().serializeToString(picture).replace(/[^\t\n -\ufffd\u{10000}-\u{10ffff}]/gu, '');
  return new Blob([text], { type: 'image/svg+xml' });
}

const svgAddress = async (svg: Blob): Promise<string> => `data:image/svg+xml,${encodeURIComponent(await svg.text())}`;

export async function svgAsPng(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: await svgAddress(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
