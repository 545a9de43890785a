"""LLM judges: the questions, one judge's connection, and the panel that counts their votes."""
