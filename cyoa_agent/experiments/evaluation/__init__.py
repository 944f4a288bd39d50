"""Measuring players on the scenarios: `cyoa eval`. docs/scenarios.md describes it."""
