"""Measures the judges against people's labels.

- `labels` loads labels, with their text, from a file or from the store.
- `report` judges them and reports the agreement (`evalgap calibrate`).
- `drift` judges a fixed set again, to detect that the judges have changed.
- `review` is the queue in which people label stored verdicts, drawn by `review_sampling`.

Labels also correct a gap for the judges' errors: see `comparison/estimate/judge_error.py`.
"""
