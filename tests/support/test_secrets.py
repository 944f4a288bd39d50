"""Hiding secrets."""

import json

from cyoa_agent.support.secrets import hide_secrets


def test_a_secret_is_hidden_as_typed_and_as_json_spells_it(monkeypatch):
    monkeypatch.setenv("HOUSE_KEY", ' open"sesame ')
    assert hide_secrets('Bad key: open"sesame.') == "Bad key: [key]."
    assert hide_secrets(json.dumps('open"sesame')) == '"[key]"'


def test_a_short_value_is_hidden_only_if_it_is_the_key_in_use(monkeypatch):
    monkeypatch.setenv("HOUSE_KEY", "none")
    assert hide_secrets("none left") == "none left"
    assert hide_secrets("none left", key="none") == "[key] left"


def test_an_unknown_api_key_is_hidden():
    assert hide_secrets(f"a sk-{'x' * 20} b") == "a [key] b"


def test_what_a_tier_names_is_secret_whatever_it_is_called(home, monkeypatch):
    (home / "tiers.yaml").write_text(
        "a:\n  Key-Variable: HOUSE\n  headers:\n    x-pass: ${PASS}\n    api-key: written-in-full\n"
    )
    (home / ".env").write_text("PASS=from/the+file\n")
    monkeypatch.setenv("HOUSE", "from-the-shell")
    text = "from-the-shell from/the+file from%2Fthe%2Bfile written-in-full"
    assert hide_secrets(text) == "[key] [key] [key] [key]"
