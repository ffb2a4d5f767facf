import { type MouseEvent, type ReactNode, useId, useRef } from 'react';

const EDGE_PIXELS = 8;

/** A button that drops down a sheet of controls. The browser closes the sheet on Escape or a click elsewhere, and we do on a choice. */
export function Menu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const id = useId();
  const sheet = useRef<HTMLDivElement>(null);
  function place({ currentTarget }: MouseEvent): void {
    const { bottom, right } = currentTarget.getBoundingClientRect();
    sheet.current?.style.setProperty('--top', `${bottom + 4}px`);
    sheet.current?.style.setProperty('--right', `${Math.max(EDGE_PIXELS, innerWidth - right)}px`);
  }
  function closeOnChoice({ target, currentTarget }: MouseEvent<HTMLElement>): void {
    if ((target as Element).closest('button, .button')) currentTarget.hidePopover();
  }
  return (
    <>
      <button type="button" className="menu-button" popoverTarget={id} onClick={place}>
        {label} <span aria-hidden>▾</span>
      </button>
      {/* biome-ignore lint/a11y: it only hears the clicks of the buttons inside, which keys also raise */}
      <div ref={sheet} id={id} className="menu" popover="auto" onClick={closeOnChoice}>
        {children}
      </div>
    </>
  );
}
