"""Short tasks with a fixed start and a goal that memory can confirm. docs/scenarios.md describes them."""
