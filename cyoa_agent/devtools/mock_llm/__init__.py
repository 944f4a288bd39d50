"""The stand-in: a mock of the providers' APIs, on loopback, that answers from a recorded run."""
