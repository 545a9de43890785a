"""`evalgap demo`: runs the real product on simulated users and, by default, simulated models."""
