"""The viewer as a child of `cyoa play --serve`. It prints its address, and ends when its input closes."""

import sys
import threading
from pathlib import Path

from cyoa_agent.support.errors import UserError
from cyoa_agent.web.app import ViewerServer, lower_priority


def main(runs_dir: str, host: str, port: str, rom: str) -> None:
    lower_priority()
    try:
        viewer = ViewerServer(Path(runs_dir), host, int(port), rom or None)
    except UserError:  # The port is in use.
        viewer = ViewerServer(Path(runs_dir), host, 0, rom or None)
    print(viewer.url, flush=True)

    def stop_with_parent() -> None:
        sys.stdin.read()
        viewer.stop()

    threading.Thread(target=stop_with_parent, daemon=True).start()
    viewer.run()


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except UserError as error:
        print(error)
