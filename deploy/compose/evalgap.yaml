# The settings of compose.yaml's evalgap; see docs/configuration.md. Secrets go in .env.
console_url: http://127.0.0.1:8081
# judge: [openai/gpt-6-luna]
