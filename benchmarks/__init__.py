"""Measurements of evalgap. Run each from the root, as `python -m benchmarks.NAME --help`."""
