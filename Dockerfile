FROM python:3.13-slim AS build
WORKDIR /src
# Dependencies come first, so that a change to the code does not download them again.
COPY requirements/runtime.txt ./
RUN python -m venv /opt/warbot \
    && /opt/warbot/bin/pip install --no-cache-dir --no-deps --requirement runtime.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN /opt/warbot/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
COPY --from=build /opt/warbot /opt/warbot
# For names in any script. Debian's stable release decides their versions.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN install -d -o 10001 -g 10001 /data
# The user has no entry in /etc/passwd, so HOME and USER answer for it.
ENV PATH=/opt/warbot/bin:$PATH \
    HOME=/data \
    USER=warbot \
    PYTHONUNBUFFERED=1 \
    WARBOT_MONITOR_PORT=9090
USER 10001:10001
# config.toml is looked for here, and war.db and backups/ are made here unless that file says otherwise.
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import http.client, os, sys; bot = http.client.HTTPConnection('127.0.0.1', int(os.environ['WARBOT_MONITOR_PORT']), timeout=5); bot.request('GET', '/healthz'); sys.exit(bot.getresponse().status != 200)"]
CMD ["warbot", "run"]
