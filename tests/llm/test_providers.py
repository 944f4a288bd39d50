"""What the client infers from a model's id, against the stand-in's separate table."""

import pytest

from cyoa_agent.devtools.mock_llm.rules import rules_for
from cyoa_agent.llm.providers import caches_at_breakpoints, shortest_cached, takes_effort

MODELS = """claude-opus-5-5 claude-sonnet-5-5 claude-haiku-5-5 anthropic/claude-sonnet-5.5 claude-opus-4-8
claude-opus-4-6 claude-sonnet-4-6 claude-sonnet-4-5 claude-haiku-4-5-20251001 claude-sonnet-4-20250514
claude-3-7-sonnet-latest gpt-4.1 gpt-5 gpt-5.5 gpt-5.6 o3 qwen3:8b"""


@pytest.mark.parametrize("model", MODELS.split())
def test_the_client_and_the_stand_in_agree(model):
    rules = rules_for(model)
    assert shortest_cached(model) == rules.min_cached_tokens
    assert takes_effort(model) == (rules.reasoning or "adaptive" in rules.thinking_types)
    assert caches_at_breakpoints(model) == rules.breakpoints
