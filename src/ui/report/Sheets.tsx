import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { REPORT_STYLE } from '../../core/report/style';

interface Props {
  className: string;
  /** From the report's renderer, which escapes every text. */
  markup: string;
  /** Blurs every quoted post, since the sheet has no way to check each. */
  isBlurring?: boolean;
  /** Called once the markup is in place. */
  onShown?(root: ShadowRoot): void;
  /** Hears which of the report's texts was clicked. */
  onWords?(id: string): void;
}

const PREVIEW_STYLE = `[data-words]{cursor:text}[data-words]:hover{outline:1px dashed var(--accent)}
:host([data-blurring]) blockquote{filter:blur(5px)}`;

/** Shows the report's own markup and style, apart from the page's. */
export function Sheets({ className, markup, isBlurring, onShown, onWords }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = host.current as HTMLDivElement;
    const root = element.shadowRoot ?? element.attachShadow({ mode: 'open' });
    root.innerHTML = `<style>${REPORT_STYLE}${PREVIEW_STYLE}</style><div class="report">${markup}</div>`;
    for (const words of root.querySelectorAll<HTMLElement>('[data-words]'))
      words.addEventListener('click', () => onWords?.(words.dataset.words as string));
    onShown?.(root);
  }, [markup, onShown, onWords]);
  return <div ref={host} className={className} data-blurring={isBlurring || undefined} />;
}
