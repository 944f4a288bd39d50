# Chapters are short, so that a short run crosses several. Prices are fixed, so that no price list matters.
messages:
  model: anthropic:claude-sonnet-5-5
  chapter_tokens: 3000
  prices: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5}
responses:
  model: openai:gpt-6.2-sol
  chapter_tokens: 3000
  prices: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5}
chat:
  model: openrouter:anthropic/claude-sonnet-5.5
  chapter_tokens: 3000
  prices: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5}
json:
  model: ollama:small
  chapter_tokens: 2000
  answers: json_schema
  turn_in: user_message
  advisor: ollama:advisor
