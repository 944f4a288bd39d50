"""Many runs at once.

A batch file (`plan`) or an eval (`evals`) gives a plan. The `scheduler` plays it under one budget, with a
`job` for each run, on `workers` here or on a `cluster`. The gauntlet's `fights` use the same workers
and `statistics`.
"""
