"""The store, what fills it (eval runs and imports), and the gap that is read from it."""
