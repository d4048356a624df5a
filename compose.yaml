# Put DISCORD_TOKEN=... in .env or the environment, then: docker compose up --detach --build
services:
  warbot:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
    volumes:
      - data:/data
      # - ./config.toml:/data/config.toml:ro
    restart: unless-stopped
    # Lets `docker compose stop` interrupt the pause below.
    init: true
    # Docker's own back-off stops at a minute and is forgotten after any run of 10 seconds, so a
    # crash loop could pass the 1,000 logins a day at which Discord resets the token. This pause
    # grows from 5 seconds to 5 minutes, and is forgotten after a run of 10 minutes.
    command:
      - sh
      - -c
      - |
        next="$${TMPDIR:-/tmp}/warbot-next-pause"
        pause=0
        if [ -n "$$(find "$$next" -mmin -10 2>/dev/null)" ]; then
          pause=$$(cat "$$next")
          echo "warbot started less than 10 minutes ago; waiting $$pause seconds."
          sleep "$$pause"
        fi
        echo $$((pause < 150 ? pause * 2 + 5 : 300)) > "$$next"
        exec warbot run
    logging:
      driver: local

volumes:
  data:
