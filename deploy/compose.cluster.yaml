# Two servers on PostgreSQL, behind Caddy with TLS. See docs/cluster.md.

x-server: &server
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
    SOLIRACER_DB: postgresql://soliracer@postgres/soliracer
    # Apart from the URL, so that it needs no encoding.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    SOLIRACER_PUBLIC_URL: https://${SOLIRACER_DOMAIN:-localhost}
    # The servers publish no port, so whatever reaches them from these networks is Caddy.
    SOLIRACER_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    SOLIRACER_LEAGUES: /etc/soliracer/leagues.toml
    # An empty one leaves the server its default.
    SOLIRACER_SITE_NAME: ${SOLIRACER_SITE_NAME:-}
    SOLIRACER_CONTACT: ${SOLIRACER_CONTACT:-}
    SOLIRACER_ABOUT: ${SOLIRACER_ABOUT:-}
    SOLIRACER_ALLOWED_ORIGINS: ${SOLIRACER_ALLOWED_ORIGINS:-}
    SOLIRACER_MAX_CONNECTIONS: ${SOLIRACER_MAX_CONNECTIONS:-}
    SOLIRACER_NO_RATE_LIMITS: ${SOLIRACER_NO_RATE_LIMITS:-}
    SOLIRACER_WEBHOOK_HOSTS: ${SOLIRACER_WEBHOOK_HOSTS:-}
    SOLIRACER_LOG_JSON: ${SOLIRACER_LOG_JSON:-}
  volumes:
    - type: bind
      source: ${SOLIRACER_LEAGUES:-./leagues.toml}
      target: /etc/soliracer/leagues.toml
      read_only: true
  depends_on:
    postgres:
      condition: service_healthy

services:
  server-1: *server
  server-2: *server

  postgres:
    image: postgres:17
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 256mb
    logging: { driver: local }
    environment:
      POSTGRES_USER: soliracer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    healthcheck:
      # By TCP: during its first set-up, PostgreSQL answers on its socket and then restarts.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=soliracer]
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    logging: { driver: local }
    environment:
      SOLIRACER_DOMAIN: ${SOLIRACER_DOMAIN:-localhost}
      SOLIRACER_UPSTREAMS: server-1:8765 server-2:8765
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  postgres:
    name: soliracer-postgres
  certificates:
    name: soliracer-certificates
