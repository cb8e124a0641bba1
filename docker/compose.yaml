# Each service in a container of its own, with Postgres and Redis. See docs/docker.md.
name: bartizan

x-settings: &settings
  DATABASE_URL: postgres://bartizan:${POSTGRES_PASSWORD:?Set it in docker/.env}@postgres/bartizan
  REDIS_URL: redis://:${REDIS_PASSWORD:?Set it in docker/.env}@redis
  BARTIZAN_SECRET: ${BARTIZAN_SECRET:?Set it in docker/.env}
  BARTIZAN_ADMIN_KEY: ${BARTIZAN_ADMIN_KEY:?Set it in docker/.env}

x-bartizan: &bartizan
  image: bartizan:local
  pull_policy: never
  # Any other setting goes in the same file.
  env_file: [{ path: .env, required: false }]
  environment: *settings
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  migrate:
    <<: *bartizan
    build: { context: .., dockerfile: docker/Dockerfile }
    command: [migrate]
    restart: 'no'
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  gateway:
    <<: *bartizan
    command: [service, gateway]
    # It speaks plain HTTP, so it is open to this machine alone.
    ports: ['127.0.0.1:3000:3000']

  auth: { <<: *bartizan, command: [service, auth] }
  posture: { <<: *bartizan, command: [service, posture] }
  redteam: { <<: *bartizan, command: [service, redteam] }
  scanners: { <<: *bartizan, command: [service, scanners] }
  orchestrator: { <<: *bartizan, command: [service, orchestrator] }

  intel:
    <<: *bartizan
    command: [service, intel]
    # Downloads of feeds are too large to keep in memory.
    tmpfs: []
    volumes: [/tmp]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: bartizan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ['postgres:/var/lib/postgresql/data']
    shm_size: 256mb
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, bartizan]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    # It holds nothing that must last.
    command: [redis-server, --save, '', --requirepass, '${REDIS_PASSWORD}']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep PONG]
      interval: 2s
      retries: 30

volumes:
  postgres:
