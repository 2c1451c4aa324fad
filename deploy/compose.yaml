# Two processes on PostgreSQL and Redis, on the ports that nginx.conf expects.
# The three variables come from deploy/.env: see docs/hosting.md.
name: sixseconds

x-web: &web
  build: ..
  restart: unless-stopped
  environment:
    PUBLIC_URL: ${PUBLIC_URL:?}
    SECRET_KEY: ${SECRET_KEY:?}
    DATABASE_URL: postgres://sixseconds:${POSTGRES_PASSWORD:?}@postgres/sixseconds
    REDIS_URL: redis://redis
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web1:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]

  web2:
    <<: *web
    ports: ["127.0.0.1:8002:8000"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sixseconds
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "sixseconds"]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""] # It carries messages and stores nothing.

volumes:
  postgres:
