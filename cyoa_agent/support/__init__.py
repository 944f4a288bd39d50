"""Small utilities that every layer may use."""

import logging

logging.getLogger("cyoa_agent").addHandler(logging.NullHandler())  # Silent in a user's own program.
