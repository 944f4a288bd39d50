"""What a model is sent: the system prompt, the four tools, the chapter head and the conversation."""
