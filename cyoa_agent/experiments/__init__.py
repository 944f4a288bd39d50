"""Many runs at once: batches, evals and the gauntlet, with their workers and statistics."""
