"""Reports on eval runs, compares them and gates a release."""
