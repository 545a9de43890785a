"""The keyless judge: word lists and embeddings, for triage."""
