# From the repository's root: docker build --file deploy/Dockerfile --tag soliracer .
# Run it with a volume at /data, or the site goes with the container.

# The full image has the C compiler that speeds up the solver.
FROM python:3.11 AS build
WORKDIR /source
COPY pyproject.toml hatch_build.py constraints.txt README.md ./
COPY engine engine
COPY seeds seeds
COPY client client
COPY server server
RUN python -m venv --without-pip /opt/soliracer \
    && python -m pip --python /opt/soliracer/bin/python install --no-cache-dir \
        --constraint constraints.txt '.[postgres]'

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home soliracer \
    && install -d -o soliracer -g soliracer -m 700 /data
COPY --from=build /opt/soliracer /opt/soliracer
ENV PATH=/opt/soliracer/bin:$PATH \
    SOLIRACER_HOST=0.0.0.0 \
    SOLIRACER_PORT=8765 \
    SOLIRACER_DB=/data/soliracer.db
USER 10001:10001
WORKDIR /data
EXPOSE 8765
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s CMD ["python", "-c", "\
import http.client, os, sys; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ['SOLIRACER_PORT']), timeout=8); \
server.request('GET', '/healthz'); \
sys.exit(server.getresponse().status != 200)"]
ENTRYPOINT ["soliracer"]
CMD ["serve"]
