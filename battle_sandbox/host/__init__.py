"""The harness's side of the sandbox: starting, talking to and killing the child process."""
