# eflomal compiles with -march=native: build the image on the kind of CPU that will run it.
FROM python:3.11-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends build-essential
WORKDIR /source
COPY . .
RUN python -m venv /opt/exonym \
    && /opt/exonym/bin/pip install --no-cache-dir -c constraints.txt '.[s3]'

FROM python:3.11-slim-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends curl libgomp1 socat \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 exonym \
    && install -d -o exonym /cache
COPY --from=build /opt/exonym /opt/exonym
COPY examples /app/examples
COPY deployments /app/deployments
ENV PATH=/opt/exonym/bin:$PATH
USER exonym
WORKDIR /app
CMD ["exonym", "--help"]
