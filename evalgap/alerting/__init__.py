"""The alert rules, the gauges that they read, and the webhooks that they notify."""
