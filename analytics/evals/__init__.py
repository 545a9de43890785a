"""Pre-deployment evals: suites, the runner that sends them, and their reports."""
