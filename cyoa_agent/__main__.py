"""`python -m cyoa_agent` is `cyoa`."""

import os
import sys

if __name__ == "__main__":
    # `-m` puts the working folder first on the path, where a battle script `random.py` would be imported.
    if not sys.flags.safe_path:
        if sys.path[0] == os.path.dirname(os.path.dirname(__file__)):  # noqa: PTH120
            import battle_sandbox  # noqa: F401  The rest of a checkout, which may not be installed.
            import vfs_templates  # noqa: F401
        del sys.path[0]
    from cyoa_agent.cli import main

    main()
