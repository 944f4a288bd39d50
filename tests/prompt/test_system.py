"""System prompts made from a user's templates."""

from cyoa_agent.prompt.system import system_prompt


def test_only_known_placeholders_are_filled_and_other_braces_stay(tmp_path, monkeypatch):
    stray = '{"a": {"b": 1}} {{ unknown }} {% if %} {# note #} {{'
    monkeypatch.setenv("CYOA_TEMPLATES", str(tmp_path))
    (tmp_path / "system.md").write_text("Play {{ game }} to {{goal}}. " + stray)
    assert system_prompt("Red", "boulder").startswith(f"Play Red to boulder. {stray}\n")
