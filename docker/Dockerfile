# From the top of the checkout: docker build --file docker/Dockerfile --tag kono .

FROM debian:bookworm-slim AS build
WORKDIR /src
# The tools come first, so that a change to the source does not install them again.
COPY scripts/install-tools scripts/
COPY scripts/lib scripts/lib
RUN scripts/install-tools build node package
COPY . .
RUN scripts/build && cmake --build build --target package

FROM debian:bookworm-slim
# The package knows which libraries and certificates the programs need, and holds both solved tables.
# Anyone may write to /data, so that the container runs under any --user.
COPY --from=build /src/build/kono_*.deb /tmp/
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/kono_*.deb \
    && rm -rf /tmp/kono_*.deb /var/lib/apt/lists/* /var/cache/apt/*.bin /var/cache/apt/archives/*.deb \
    && install -d -m 1777 /data

USER 5525:5525
ENV KONO_DATA_DIR=/data LANG=C.UTF-8
VOLUME /data
# The second is for KONO_SSH_PORT=5526.
EXPOSE 5525 5526
HEALTHCHECK --interval=30s --timeout=10s --start-period=10s CMD ["kono-server", "health"]
ENTRYPOINT ["kono-server"]
