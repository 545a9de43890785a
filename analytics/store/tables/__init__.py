"""Each table's row type, with its writes and plain reads."""
