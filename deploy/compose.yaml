# One server on SQLite, in a volume. See docs/deployment.md.

services:
  server:
    image: soliracer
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
    environment:
      # The address in invitations. The server would otherwise give its container's.
      SOLIRACER_PUBLIC_URL: ${SOLIRACER_PUBLIC_URL:-http://localhost:8765}
      SOLIRACER_TRUSTED_PROXIES: ${SOLIRACER_TRUSTED_PROXIES:-}
    ports:
      - "${SOLIRACER_HOST:-127.0.0.1}:8765:8765"
    volumes:
      - data:/data

volumes:
  data:
    name: soliracer-data
