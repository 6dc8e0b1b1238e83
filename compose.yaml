# The first time: docker compose run --rm holecard setup --no-start
# Then, and after each upgrade: docker compose up --detach --build
name: holecard  # so that a release unpacked into another folder finds the same volume

services:
  holecard:
    build: .
    environment:
      HOLECARD_BACKUP_DIR: /backups
    volumes:
      - holecard:/holecard
      - ./backups:/backups  # outside the volume, so that they outlive `docker compose down --volumes`
    depends_on:
      permissions:
        condition: service_completed_successfully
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

  # Gives the bot's user the backups folder, which Docker makes as root, and any file that has been copied into it.
  permissions:
    build: .
    user: root
    entrypoint: ["chown", "--recursive", "10001", "/backups"]
    network_mode: none
    healthcheck:
      disable: true
    volumes:
      - ./backups:/backups

volumes:
  holecard:
