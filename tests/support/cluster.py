"""A real Dask cluster on loopback, whose workers each have a folder of their own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

LOOPBACK = "127.0.0.1"


@contextmanager
def dask_cluster(folder, workers=2, **variables):
    """Gives its `address`, its worker `processes` and their `folders`. `variables` are only the workers'."""
    from distributed import LocalCluster

    no_dashboard = {"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"}
    with LocalCluster(n_workers=0, host=LOOPBACK, scheduler_port=0, scheduler_kwargs=no_dashboard) as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--no-nanny", "--nthreads=1", f"--host={LOOPBACK}"]
        command += ["--no-dashboard", f"--dashboard-address={LOOPBACK}:0"]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("CYOA_")}
        folders = [Path(folder, f"worker-{number}") for number in range(workers)]
        processes = []
        try:
            for own in folders:
                own.mkdir()
                environment = inherited | variables | {"TMPDIR": str(own)}
                processes.append(
                    subprocess.Popen(command, cwd=own, env=environment, stderr=subprocess.DEVNULL)
                )
            with cluster.get_client() as client:
                client.wait_for_workers(workers, timeout=120)
            yield SimpleNamespace(address=cluster.scheduler_address, processes=processes, folders=folders)
        finally:
            for process in processes:
                process.kill()
                process.wait()
