# The server, from the package:
#   make package
#   docker build -f docker/server.Dockerfile -t blaswatch-server build/package
ARG BASE=docker.io/library/debian:12-slim

FROM ${BASE} AS unpacked
# For webhooks. Only the bundle is kept.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates
ARG PACKAGE=blaswatch-*-linux-*.tar.gz
COPY ${PACKAGE} /package.tar.gz
WORKDIR /package
RUN tar -xzf /package.tar.gz --strip-components=1 --no-same-owner \
 && rm -rf bin/blaswatch-bench lib/blaswatch/cuda* lib/systemd

FROM ${BASE}
COPY --from=unpacked /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=unpacked /package/bin /usr/local/bin
COPY --from=unpacked /package/lib/blaswatch /usr/local/lib/blaswatch
COPY --from=unpacked /package/share/doc/blaswatch /usr/local/share/doc/blaswatch
RUN useradd --uid 10001 --user-group --home-dir /var/lib/blaswatch blaswatch \
 && install -d -o blaswatch -g blaswatch -m 700 /var/lib/blaswatch
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
# Commands such as `token` and `backup` find the database here unasked.
WORKDIR /var/lib/blaswatch
VOLUME /var/lib/blaswatch
EXPOSE 8080
# Bash speaks enough HTTP, which spares the image a client.
HEALTHCHECK --interval=10s --timeout=5s --start-period=1m \
  CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [ \"$status\" = 200 ] || exit 1"]
ENTRYPOINT ["blaswatch"]
CMD ["serve", "--listen", "0.0.0.0:8080"]
