"""The cache of starts."""

from cyoa_agent.support import start_cache


def test_a_start_is_made_again_in_its_place_when_the_code_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def start(version, made):
        monkeypatch.setattr(start_cache, "harness_version", lambda: version)
        return start_cache.cached_start("gauntlet", ["Lance"], lambda: made)

    assert start("0.1.0+g1111111.caaaaaaaa", b"old") == b"old"
    assert start("0.1.0+g2222222.caaaaaaaa", b"new") == b"old"
    assert start("0.1.0+g2222222.cbbbbbbbb", b"new") == b"new"
    assert len(list((tmp_path / "cache").rglob("gauntlet/*"))) == 1
