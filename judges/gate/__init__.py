"""Finds the rules that a conversation may concern, so that judges read only those."""
