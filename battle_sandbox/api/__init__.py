"""What a script sees and does. `script.pyi` describes it to editors."""
