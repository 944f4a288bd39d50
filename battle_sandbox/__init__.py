"""Runs battle scripts on plain data.

`host.process.Sandbox` runs a script on a `data.ScriptInput`, and gives back one of its legal actions.
Nothing is imported here, because the child process starts through this package and must start quickly.
"""
