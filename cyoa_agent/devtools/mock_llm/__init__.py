"""A stand-in for the model services, on loopback, that plays back a recorded run. It is not a model."""
