"""Talking to LLM providers. It knows nothing of the game.

A `tiers.Tier` is what the user configures, and `model.Model` is a tier with its defaults filled in.
`client.LLMClient` sends it a `messages.Prompt` through one of the `adapters`, and books the `usage`.
"""
