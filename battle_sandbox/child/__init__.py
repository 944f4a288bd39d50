"""What runs inside the sandbox's process: compiling a script, and running it within its limits."""
