"""`cyoa stand-in` as a process."""

import subprocess
import sys

from tests.support.commands import play


def test_it_prints_its_bill_when_it_is_killed(home):
    play("a", "--max-turns", 1)
    program = "from cyoa_agent.cli.app import main; main()"
    command = [sys.executable, "-c", program, "stand-in", "a", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        url = process.stdout.readline()
        process.terminate()
        _, err = process.communicate(timeout=60)
    assert url.startswith("http://127.0.0.1:")
    assert "would have billed $0.00 for 0 requests" in err
