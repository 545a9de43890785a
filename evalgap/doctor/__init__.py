"""`evalgap doctor`: checks a set-up, and says how to fix each problem."""
