// Presses the control that names a key in aria-keyshortcuts. Every page works without this.
addEventListener("keydown", (event) => {
  // A key that is held down would label the next draw unread.
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, textarea, select")) return;
  const key = CSS.escape(event.key.toLowerCase());
  const control = document.querySelector(`[aria-keyshortcuts="${key}"]`);
  if (control) {
    event.preventDefault();
    control.click();
  }
});
