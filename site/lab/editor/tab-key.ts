/**
 * Tab indents only once the reader has clicked or pressed another key in the
 * editor. Until then it moves on, so that the editor is no trap on the way past.
 */
export function letTabPass(element: HTMLElement): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let isEditing = false;
  element.addEventListener('pointerdown', () => (isEditing = true), options);
  element.addEventListener(
    'focusout',
    ({ relatedTarget }) => {
      // With no target, it is the window that has lost the focus.
      if (relatedTarget && !element.contains(relatedTarget as Node))
        isEditing = false;
    },
    options,
  );
  element.addEventListener(
    'keydown',
    (event) => {
      if (event.key !== 'Tab') isEditing ||= event.key !== 'Shift';
      else if (!isEditing) event.stopPropagation();
    },
    options,
  );
  return () => listening.abort();
}
