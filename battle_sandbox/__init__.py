"""Runs and tests battle scripts on plain data.

`process.Sandbox` runs a script on a `data.Situation`, and `check.check` says whether it may be armed.
Nothing is imported here, because the child process starts through this package and must start quickly.
"""
