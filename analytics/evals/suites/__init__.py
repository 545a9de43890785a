"""The questions that an eval asks."""
