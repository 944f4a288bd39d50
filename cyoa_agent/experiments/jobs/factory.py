"""The workers that `--jobs` and `--cluster` ask for."""

import os
from pathlib import Path

from cyoa_agent.experiments.jobs.workers import LocalWorkers, Workers
from cyoa_agent.support.errors import require_extra


def open_workers(runs_dir: Path, jobs: int | None, cluster: str | None = None, at_least: int = 1) -> Workers:
    """Without `jobs` there is one for each core, and `at_least` that many, or one for each cluster thread."""
    if cluster is not None:
        require_extra("cluster", "distributed", "--cluster")
        from cyoa_agent.experiments.jobs.cluster import ClusterWorkers

        return ClusterWorkers(runs_dir, jobs, cluster.strip())
    return LocalWorkers(runs_dir, jobs or max(os.cpu_count() or 1, at_least))
