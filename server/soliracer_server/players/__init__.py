"""Guest identities, and what the operator can do to one."""
