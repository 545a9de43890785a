"""Each table's row type, writes and plain reads. The schema is in `store/migrations/`."""
