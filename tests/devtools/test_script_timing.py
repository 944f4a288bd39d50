from cyoa_agent.devtools.script_timing import measure


def test_the_benchmark_measures():
    figures = measure(20)
    assert figures["decisions"] == 20
    assert 0 < figures["median_ms"] < figures["start_ms"]
