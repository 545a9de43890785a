"""Kafka between many spools and many workers. The proxy's own process never imports it."""
