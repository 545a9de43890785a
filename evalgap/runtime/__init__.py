"""The processes that make up `evalgap serve`, and how they start and stop."""
