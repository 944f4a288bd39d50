"""System prompts made from a user's templates."""

from cyoa_agent.players.model.prompt import system_prompt


def test_only_known_placeholders_are_filled_and_other_braces_stay(tmp_path, monkeypatch):
    stray = '{"a": {"b": 1}} {{ unknown }} {% if %} {# note #} {{'
    monkeypatch.setenv("CYOA_TEMPLATES", str(tmp_path))
    (tmp_path / "system.md").write_text("Play {{ game }} to {{goal}}. " + stray)
    assert system_prompt("Red", "boulder").startswith(f"Play Red to boulder. {stray}\n")


def test_a_prompt_of_the_users_own_still_teaches_the_rows_and_the_queue(tmp_path, monkeypatch):
    monkeypatch.setenv("CYOA_TEMPLATES", str(tmp_path))
    (tmp_path / "system.md").write_text("Play.")
    for answers in ("tools", "json_schema"):
        prompt = system_prompt(answers=answers)
        assert "`travel PLACE`" in prompt and "then: [" in prompt
