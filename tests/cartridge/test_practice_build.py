import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not shutil.which("sdcc"), reason="needs sdcc")
def test_the_source_yields_the_committed_cartridge_and_profile(practice, tmp_path):
    version = subprocess.run(["sdcc", "--version"], capture_output=True, text=True, check=True).stdout
    if " 4.2.0 " not in version:
        pytest.skip("needs sdcc 4.2.0, as in Debian 12; another version writes other code")
    subprocess.run([sys.executable, ROOT / "practice" / "build.py", tmp_path], check=True)
    for name in ("practice.gb", "cartridge.yaml"):
        assert (tmp_path / name).read_bytes() == practice.with_name(name).read_bytes()


def test_no_shared_code_asks_whether_it_is_the_practice_cartridge():
    asks = re.compile(r"(==|!=| in \().*[\"']practice[\"']")
    assert [
        path for path in (ROOT / "cyoa_agent").rglob("*.py") if asks.search(path.read_text("utf-8"))
    ] == []
