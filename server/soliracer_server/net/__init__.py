"""One port: WebSocket sessions, and HTTP for the page and the GET routes."""
