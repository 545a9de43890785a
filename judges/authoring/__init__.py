"""Makes and checks packs of rules."""
