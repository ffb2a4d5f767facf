import { type ReactNode, useLayoutEffect, useRef } from 'react';

interface Props {
  title: string;
  className?: string;
  onClose(): void;
  children: ReactNode;
}

export function Dialog({ title, className, onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  // A layout effect is undone while the element is still in the page, so closing gives the focus back.
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={className}
      aria-label={title}
      onCancel={(event) => {
        // The owner may ask first, and closes the dialog by removing it. A dialog inside this one has its own owner.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
      // A browser closes a dialog on a repeated Escape, whatever its owner says.
      onClose={({ currentTarget }) => currentTarget.isConnected && !currentTarget.open && currentTarget.showModal()}
    >
      <div className="panel-head">
        <h2>{title}</h2>
        <span className="spacer" />
        <button type="button" onClick={onClose}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}
