"""Plain text and Markdown, for a forum or a chat."""
