"""The stand-in: a mock of the providers' APIs, on loopback, that answers from a recorded run.

`service` has one of the three `*_api` modules parse a request, asks the `responder` for the answer, applies
any of the `faults`, bills it by the `rules`, and has the same module render it.
"""
