"""What a chat app shows of a link."""
