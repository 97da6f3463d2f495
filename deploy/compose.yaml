# One server on SQLite, in a volume. See docs/deployment.md.

services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Unlike the default driver, this one rotates its files.
    logging: { driver: local }
    environment:
      SOLIRACER_DB: ${SOLIRACER_DB:-/data/soliracer.db}
      # The address in invitations. The server would otherwise give its container's.
      SOLIRACER_PUBLIC_URL: ${SOLIRACER_PUBLIC_URL:-http://localhost:8765}
      SOLIRACER_LEAGUES: /etc/soliracer/leagues.toml
      # An empty one leaves the server its default.
      SOLIRACER_SITE_NAME: ${SOLIRACER_SITE_NAME:-}
      SOLIRACER_CONTACT: ${SOLIRACER_CONTACT:-}
      SOLIRACER_ABOUT: ${SOLIRACER_ABOUT:-}
      SOLIRACER_ALLOWED_ORIGINS: ${SOLIRACER_ALLOWED_ORIGINS:-}
      SOLIRACER_MAX_CONNECTIONS: ${SOLIRACER_MAX_CONNECTIONS:-}
      SOLIRACER_NO_RATE_LIMITS: ${SOLIRACER_NO_RATE_LIMITS:-}
      SOLIRACER_LOG_JSON: ${SOLIRACER_LOG_JSON:-}
      SOLIRACER_WEBHOOK_HOSTS: ${SOLIRACER_WEBHOOK_HOSTS:-}
      SOLIRACER_TRUSTED_PROXIES: ${SOLIRACER_TRUSTED_PROXIES:-}
    ports:
      - "${SOLIRACER_HOST:-127.0.0.1}:${SOLIRACER_PORT:-8765}:8765"
    volumes:
      - data:/data
      - type: bind
        source: ${SOLIRACER_LEAGUES:-./leagues.toml}
        target: /etc/soliracer/leagues.toml
        read_only: true

volumes:
  data:
    name: soliracer-data
