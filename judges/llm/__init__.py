"""LLM judges: their prompts, each one's client, and the panel that counts their votes."""
