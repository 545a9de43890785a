"""A guided run of the real product, on simulated users and, by default, simulated models."""
