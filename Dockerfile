FROM python:3.11-slim-bookworm

COPY pyproject.toml constraints.txt README.md /src/
COPY bot /src/bot
COPY domain /src/domain
COPY migrations /src/migrations
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && rm -r /src \
    && useradd --uid 10001 --create-home --home-dir /holecard holecard

# The working folder holds .env and the database, so one volume keeps both.
USER 10001
WORKDIR /holecard
VOLUME /holecard

ENV PYTHONUNBUFFERED=1 \
    HOLECARD_METRICS_PORT=9464 \
    HOLECARD_STARTED_AS="docker compose run --rm holecard" \
    HOLECARD_RUN_AS="docker compose up --detach"

HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['HOLECARD_METRICS_PORT'])); c.request('GET', '/health'); r = c.getresponse(); print(r.read().decode()); raise SystemExit(r.status != 200)"]

ENTRYPOINT ["holecard"]
CMD ["run"]
