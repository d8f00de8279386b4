# The server behind TLS, and a job that measures this machine's GPUs. After `make package`, here:
#   BLASWATCH_HOST=perf.example.com docker compose up -d
#   export BLASWATCH_TOKEN=$(docker compose exec -T server blaswatch token create nightly --role write)
#   docker compose run --rm bench
name: blaswatch

services:
  server:
    image: blaswatch-server
    build:
      context: ../build/package
      dockerfile: ../../docker/server.Dockerfile
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes:
      - history:/var/lib/blaswatch

  proxy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    depends_on:
      server:
        condition: service_healthy
    environment:
      BLASWATCH_HOST: ${BLASWATCH_HOST:-localhost}
      BLASWATCH_TLS: ${BLASWATCH_TLS:-internal}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  bench:
    profiles: [bench] # only when asked for
    image: blaswatch-bench:${CUDA:-13.0}
    build:
      context: ../build/package
      dockerfile: ../../docker/bench.Dockerfile
      args:
        CUDA: ${CUDA:-13.0}
    command: [run, default, --device, all, --preview, newest]
    depends_on:
      server:
        condition: service_healthy
    uts: host # so that reports name the machine, not the container
    environment:
      BLASWATCH_SERVER: http://server:8080
      BLASWATCH_TOKEN: ${BLASWATCH_TOKEN:-}
    volumes:
      - bench:/home/blaswatch
    deploy:
      resources:
        reservations:
          devices:
            - { driver: nvidia, count: all, capabilities: [gpu] }

volumes:
  history:
  certificates:
  bench:
