"""Photos and badges: taking them in, storing each once, and sending them."""
