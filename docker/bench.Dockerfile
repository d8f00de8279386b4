# The measuring side, from the package, with the cuBLAS of one CUDA release as the installed one:
#   make package
#   docker build -f docker/bench.Dockerfile --build-arg CUDA=12.8 -t blaswatch-bench:12.8 build/package
#   docker run --rm --gpus all blaswatch-bench:12.8 run quick
ARG BASE=docker.io/library/debian:12-slim
ARG MICROMAMBA=docker.io/mambaorg/micromamba:2

FROM ${MICROMAMBA} AS micromamba

FROM ${BASE} AS unpacked
ARG PACKAGE=blaswatch-*-linux-*.tar.gz
COPY ${PACKAGE} /package.tar.gz
WORKDIR /package
RUN tar -xzf /package.tar.gz --strip-components=1 --no-same-owner

FROM ${BASE}
# OpenBLAS is for --lib cpu.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates libopenblas0-serial \
 && rm -rf /var/lib/apt/lists/*
# It fetches releases, here and for --preview newest.
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY --from=unpacked /package/bin /usr/local/bin
COPY --from=unpacked /package/lib/blaswatch /usr/local/lib/blaswatch
COPY --from=unpacked /package/share/doc/blaswatch /usr/local/share/doc/blaswatch

# As --lib takes it: 12.8, 13.0.2 or cublas:13.1.
ARG CUDA=13.0
RUN cublas="$(BLASWATCH_CACHE=/opt/blaswatch blaswatch libs fetch "$CUDA")" \
 && dirname "$cublas" > /etc/ld.so.conf.d/cublas.conf \
 && ldconfig

RUN useradd --uid 10001 --user-group --create-home blaswatch
USER 10001:10001
# Fetched releases and unsent reports go under the home folder, which Apptainer takes from the host.
WORKDIR /home/blaswatch
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
ENTRYPOINT ["blaswatch"]
CMD ["run", "default"]
