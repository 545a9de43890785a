"""Evidence that a model can tell an eval from production. It never sets a cause or status."""
