"""The local judge: word lists and embeddings. It needs no key, and is for triage only."""
