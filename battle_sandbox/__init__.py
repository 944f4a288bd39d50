"""Runs battle scripts on plain data.

`host.Sandbox` sends a script and a `data.ScriptInput` to a child process, and gets back a legal action.
There `child` runs it: `compiler` restricts its syntax, `library` its built-ins and `limits` its resources.
What the script sees is in `battle`, `objects` and `containers`.

Nothing is imported here, because the child process starts through this package and must start quickly.
"""
