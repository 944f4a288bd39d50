"""The system prompt, guides and starting files, as Markdown."""
