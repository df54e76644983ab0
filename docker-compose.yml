# See docs/operations.md. Copy .env.example to .env first.
name: exonym

x-exonym: &exonym
  image: exonym
  pull_policy: never
  init: true
  restart: unless-stopped
  volumes: ["cache:/cache", "./deployments:/app/deployments:ro"]

x-environment: &environment
  EXONYM_CACHE: /cache/exonym
  HF_HOME: /cache/huggingface
  NUMBA_CACHE_DIR: /cache/numba
  AWS_ENDPOINT_URL: http://s3:8333
  AWS_ACCESS_KEY_ID: ${S3_ACCESS_KEY:?set it in .env}
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set it in .env}
  AWS_EC2_METADATA_DISABLED: "true"
  DO_NOT_TRACK: "1"

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 30

services:
  postgres:
    image: postgres:15
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: prefect
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, -h, 127.0.0.1, -p, "5432", -U, prefect]

  # SeaweedFS opens gRPC, where anyone could add keys, on the same address as S3. So it listens
  # only on this container's loopback, and the S3 port alone is passed on.
  s3:
    <<: *exonym
    command: [socat, "TCP-LISTEN:8333,bind=0.0.0.0,fork,reuseaddr,nodelay,backlog=256", "TCP:127.0.0.1:8334,nodelay"]
    ports: ["127.0.0.1:8333:8333"]

  seaweedfs:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    network_mode: service:s3
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.volumeSizeLimitMB=1024
      - -volume.max=0
      - -s3
      - -s3.port=8334
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: ${S3_ACCESS_KEY:?set it in .env}
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set it in .env}
    volumes: ["s3:/data"]
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, "http://127.0.0.1:8333/healthz"]

  prefect:
    <<: *exonym
    # One service builds the image for all; several builds of one tag would race.
    build: .
    command: [prefect, server, start, --host, 0.0.0.0, --port, "4200"]
    environment:
      PREFECT_HOME: /cache/prefect
      PREFECT_SERVER_DATABASE_CONNECTION_URL: postgresql+asyncpg://prefect:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/prefect
      PREFECT_SERVER_API_AUTH_STRING: admin:${PREFECT_PASSWORD:?set it in .env}
      PREFECT_SERVER_UI_API_URL: /api
      PREFECT_SERVER_UI_STATIC_DIRECTORY: /cache/prefect/ui
      PREFECT_SERVER_ANALYTICS_ENABLED: "false"
      PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT: "false"
      DO_NOT_TRACK: "1"
    ports: ["127.0.0.1:4200:4200"]
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, "http://127.0.0.1:4200/api/health"]

  bucket:
    <<: *exonym
    restart: on-failure
    command: [python, -c, "import s3fs; s3fs.S3FileSystem().makedirs('exonym', exist_ok=True)"]
    environment: *environment
    depends_on:
      seaweedfs: {condition: service_healthy}

  models:
    <<: *exonym
    restart: on-failure
    command: [exonym, fetch]
    environment: *environment

  scheduler:
    <<: *exonym
    # Dask runs whatever reaches it, so it is on a network that the host has no address on.
    command: [dask, scheduler, --host, 0.0.0.0, --port, "8786", --dashboard-address, "127.0.0.1:8787"]
    networks: [dask]
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, "http://127.0.0.1:8787/health"]

  worker:
    <<: *exonym
    command: [dask, worker, "tcp://scheduler:8786", --nthreads, "1", --memory-limit, 4GB, --dashboard-address, "127.0.0.1:8790"]
    networks: [default, dask]
    environment: *environment
    deploy:
      replicas: 2
    depends_on:
      scheduler: {condition: service_healthy}
      models: {condition: service_completed_successfully}
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, "http://127.0.0.1:8790/health"]

  runner:
    <<: *exonym
    command: [exonym, serve, deployments/schedules.toml, --out, "s3://exonym/out", --cluster, "tcp://scheduler:8786"]
    networks: [default, dask]
    environment:
      <<: *environment
      PREFECT_API_URL: http://prefect:4200/api
      PREFECT_API_AUTH_STRING: admin:${PREFECT_PASSWORD:?set it in .env}
      PREFECT_RUNNER_SERVER_ENABLE: "true"
      PREFECT_RUNNER_SERVER_HOST: 127.0.0.1
      PREFECT_RUNNER_SERVER_PORT: "8070"
    depends_on:
      prefect: {condition: service_healthy}
      worker: {condition: service_healthy}
      bucket: {condition: service_completed_successfully}
    healthcheck:
      <<: *health
      test: [CMD, curl, -fsS, "http://127.0.0.1:8070/health"]

networks:
  dask:
    internal: true
    driver_opts:
      com.docker.network.bridge.inhibit_ipv4: "true"

volumes:
  cache:
  postgres:
  s3:
