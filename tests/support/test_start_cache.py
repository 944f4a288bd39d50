"""The cache of starts."""

from cyoa_agent.support import start_cache


def test_a_start_is_made_again_in_its_place_when_the_code_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def start(package, code, made):
        (tmp_path / package / "gen1").mkdir(parents=True)
        (tmp_path / package / "gen1" / "console.py").write_text(code)
        monkeypatch.setattr(start_cache, "_PACKAGE", tmp_path / package)
        return start_cache.cached_start("gauntlet", ["Lance"], lambda: made)

    assert start("first", "TAP = 2", b"old") == b"old"
    assert start("same", "TAP = 2", b"new") == b"old"
    assert start("changed", "TAP = 3", b"new") == b"new"
    assert len(list((tmp_path / "cache").rglob("gauntlet/*"))) == 1
