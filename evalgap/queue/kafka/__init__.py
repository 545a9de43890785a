"""The Kafka queue between many spools and many workers. The proxy's process never imports it."""
