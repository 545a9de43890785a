"""Production against what the baseline predicts for the same mix of rules."""
