FROM mambaorg/micromamba:2 AS micromamba

FROM node:24-bookworm-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates
WORKDIR /src
COPY . .
RUN npm run build && node docker/assemble.ts /opt/regreen

FROM node:24-bookworm-slim
# git, openssh-client (commit signing) and nftables are Regreen's. The rest is what CI steps take for granted.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates git nftables openssh-client \
        build-essential bzip2 curl jq procps python3 python3-venv unzip xz-utils \
    && rm -rf /var/lib/apt/lists/*
COPY --from=micromamba /bin/micromamba /usr/local/bin/micromamba
COPY --from=build /opt/regreen /opt/regreen
COPY --chmod=755 docker/regreen docker/entrypoint /usr/local/bin/
RUN sh /opt/regreen/docker/accounts /etc \
    && install -d -m 700 -o regreen -g regreen /data /run/secrets

ENV REGREEN_ROOT=/opt/regreen \
    REGREEN_CONFIG=/etc/regreen.yml \
    REGREEN_DATA_DIR=/data \
    HOME=/data/home \
    HOST=0.0.0.0
WORKDIR /opt/regreen
ENTRYPOINT ["entrypoint"]
CMD ["--help"]
