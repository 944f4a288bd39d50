"""The four tools, the prompt, the providers and their prices."""
