import pytest

from cyoa_agent.experiments.job import cause_of_exit

PLAYING = "Playing Red in runs/a\n"
RAISED = 'Traceback (most recent call last):\n  File "a.py", line 1\nImportError: no pyboy\n'


@pytest.mark.parametrize(
    ("code", "said", "cause"),
    [
        (3, PLAYING, "its process exited with code 3"),
        (1, RAISED + PLAYING, "its process exited with code 1"),
        (1, PLAYING + RAISED, "its process exited with code 1: ImportError: no pyboy"),
        (2, PLAYING + "cyoa: the key is missing\n", "the key is missing"),
        (2, "", "its process exited with code 2"),
        (-15, RAISED, "its process was ended by signal 15 (Terminated"),
    ],
)
def test_a_dead_process_is_explained_by_its_cause_and_not_by_its_last_line(code, said, cause):
    assert cause_of_exit(code, said).startswith(cause)
    assert "Playing" not in cause_of_exit(code, said)
