// Keyboard shortcuts: clicks the control whose aria-keyshortcuts matches. Pages work without it.
addEventListener("keydown", (event) => {
  // Ignore a held key, which would label the next exchange before it is read.
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, textarea, select")) return;
  const key = CSS.escape(event.key.toLowerCase());
  const control = document.querySelector(`[aria-keyshortcuts="${key}"]`);
  if (control) {
    event.preventDefault();
    control.click();
  }
});
