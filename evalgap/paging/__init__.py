"""What pages on-call, defined once, and the webhooks that `serve` posts it to."""
