"""Rules, and the cascade that holds an exchange to them: gate, then local or LLM judges."""
