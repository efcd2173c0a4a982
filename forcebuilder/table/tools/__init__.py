"""The odds tools. Each module turns its page's inputs into a question for the rules."""
