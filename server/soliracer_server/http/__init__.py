"""The GET routes, which share the WebSocket's port. Every write goes over the socket."""
