# The built-in tiers. `cyoa tiers` names the file in which to override them or add your own.
opus:
  model: anthropic:claude-opus-5-5
sonnet:
  model: anthropic:claude-sonnet-5-5
haiku:
  model: anthropic:claude-haiku-5-5
free:
  model: openrouter:openrouter/free
  turn_in: user_message
local:
  model: ollama:qwen3:8b
  turn_in: user_message
