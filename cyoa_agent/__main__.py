"""`python -m cyoa_agent` is `cyoa`."""

from cyoa_agent.cli import main

main()
