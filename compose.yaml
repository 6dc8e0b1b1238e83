# The first time: docker compose run --rm holecard setup --no-start
# Then, and after each upgrade: docker compose up --detach --build
name: holecard  # so that a release unpacked into another folder finds the same volume

services:
  holecard:
    build: .
    volumes:
      - holecard:/holecard
    # Safe even in a crash loop: before it connects, the bot waits if the day's connections to Discord are nearly spent.
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    logging:
      driver: local  # which rotates its files

volumes:
  holecard:
